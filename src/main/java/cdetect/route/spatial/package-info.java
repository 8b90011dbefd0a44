/** Stage 3: the reference frame is laid over the target frame. */
@NullMarked
package cdetect.route.spatial;

import org.jspecify.annotations.NullMarked;
