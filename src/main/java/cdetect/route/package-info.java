/** The moving-camera pipeline: compression, temporal alignment, spatial alignment, comparison. */
@NullMarked
package cdetect.route;

import org.jspecify.annotations.NullMarked;
