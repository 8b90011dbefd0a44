package cdetect.video;

import cdetect.model.Resolution;
import org.bytedeco.javacpp.BytePointer;
import org.opencv.core.Core;
import org.opencv.core.Mat;

/** The rotation and mirroring that a player applies: a transposition, then two flips. */
record Orientation(boolean transposed, boolean flipX, boolean flipY) {
  static final Orientation UPRIGHT = new Orientation(false, false, false);

  /** Reads FFmpeg's display matrix, which sends (x, y) to (ax + cy, bx + dy). */
  static Orientation of(BytePointer matrix) {
    long a = matrix.getInt(0);
    long b = matrix.getInt(4);
    long c = matrix.getInt(12);
    long d = matrix.getInt(16);
    return Math.abs(a) >= Math.abs(b)
        ? new Orientation(false, a < 0, d < 0)
        : new Orientation(true, c < 0, b < 0);
  }

  Resolution apply(Resolution size) {
    return transposed
        ? new Resolution(/* width= */ size.height(), /* height= */ size.width())
        : size;
  }

  /** Returns an upright copy, which the caller owns. */
  Mat apply(Mat stored) {
    Mat shown = transposed ? stored.t() : stored.clone();
    if (flipX || flipY) {
      Core.flip(shown, shown, flipX && flipY ? -1 : flipX ? 1 : 0);
    }
    return shown;
  }
}
