/** Stage 2: each target key frame finds its place in the reference. */
@NullMarked
package cdetect.route.temporal;

import org.jspecify.annotations.NullMarked;
