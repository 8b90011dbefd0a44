/** Frames with timestamps in, and video out. The only package that imports FFmpeg. */
@NullMarked
package cdetect.video;

import org.jspecify.annotations.NullMarked;
