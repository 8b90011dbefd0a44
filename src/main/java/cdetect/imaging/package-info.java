/** Loading OpenCV, scopes for its native memory, small float grids, and ignore regions. */
@NullMarked
package cdetect.imaging;

import org.jspecify.annotations.NullMarked;
