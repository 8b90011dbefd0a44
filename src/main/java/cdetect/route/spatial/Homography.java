package cdetect.route.spatial;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Mats;
import cdetect.model.Resolution;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;

/** A projective map of the plane, as its nine numbers row by row. */
public record Homography(double[] m) {
  public static Homography scaling(Resolution from, Resolution to) {
    double x = (double) to.width() / from.width();
    double y = (double) to.height() / from.height();
    return new Homography(new double[] {x, 0, (x - 1) / 2, 0, y, (y - 1) / 2, 0, 0, 1});
  }

  /** Scales by a factor and puts the centre of one frame on the centre of another. */
  static Homography centred(Resolution from, Resolution to, double factor) {
    return new Homography(
        new double[] {
          factor,
          0,
          (to.width() - 1 - factor * (from.width() - 1)) / 2,
          0,
          factor,
          (to.height() - 1 - factor * (from.height() - 1)) / 2,
          0,
          0,
          1
        });
  }

  /**
   * Reads a 3x3 or an affine 2x3 matrix; null for the empty one with which OpenCV reports failure.
   */
  static @Nullable Homography of(Mat matrix) {
    if (matrix.empty()) {
      return null;
    }
    double[] numbers = new double[(int) matrix.total()];
    matrix.get(0, 0, numbers);
    double[] m = {0, 0, 0, 0, 0, 0, 0, 0, 1};
    System.arraycopy(numbers, 0, m, 0, numbers.length);
    return new Homography(m);
  }

  /** The caller owns the matrix. */
  public Mat toMat() {
    Mat matrix = new Mat(3, 3, CvType.CV_64F);
    matrix.put(0, 0, m);
    return matrix;
  }

  public Point apply(double x, double y) {
    double w = m[6] * x + m[7] * y + m[8];
    return new Point((m[0] * x + m[1] * y + m[2]) / w, (m[3] * x + m[4] * y + m[5]) / w);
  }

  /** Returns the map that applies this one, then the next. */
  public Homography then(Homography next) {
    double[] product = new double[9];
    Arrays.setAll(
        product,
        i ->
            next.m[i / 3 * 3] * m[i % 3]
                + next.m[i / 3 * 3 + 1] * m[3 + i % 3]
                + next.m[i / 3 * 3 + 2] * m[6 + i % 3]);
    return new Homography(product);
  }

  public Homography inverse() {
    try (Mats mats = new Mats()) {
      return requireNonNull(of(mats.own(mats.own(toMat()).inv())));
    }
  }

  /** Whether this affine map's change of size is one that two passes of a route could have. */
  public boolean hasPlausibleScale() {
    double scale = Math.sqrt(m[0] * m[4] - m[1] * m[3]);
    return scale > 0.6 && scale < 1.6;
  }

  /** The farthest apart that this map and another put a corner of a frame. */
  public double distance(Homography other, Resolution frame) {
    double farthest = 0;
    for (int corner = 0; corner < 4; corner++) {
      int x = corner % 2 * frame.width();
      int y = corner / 2 * frame.height();
      Point a = apply(x, y);
      Point b = other.apply(x, y);
      farthest = Math.max(farthest, Math.hypot(a.x - b.x, a.y - b.y));
    }
    return farthest;
  }
}
