/** Stage 1: a video becomes key frames with descriptors. */
@NullMarked
package cdetect.route.compression;

import org.jspecify.annotations.NullMarked;
