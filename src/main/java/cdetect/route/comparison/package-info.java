/** Stage 4: an aligned pair becomes a map of dissimilarity. */
@NullMarked
package cdetect.route.comparison;

import org.jspecify.annotations.NullMarked;
