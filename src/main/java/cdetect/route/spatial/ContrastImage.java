package cdetect.route.spatial;

import cdetect.imaging.Correlation;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * A picture with the lighting taken out: its local contrast, at a small fixed size. It lives on the
 * heap, and finds its interest points when they are first needed. Threads may share it.
 */
public final class ContrastImage {
  /** How many pixels registration works with. */
  public static final int PIXELS = 480 * 270;

  private static final Size NEIGHBOURHOOD = new Size(17, 17);
  private static final int PATCH_RADIUS = 6;

  /** Contrast much weaker than this, in log brightness, is noise and is not stretched. */
  private static final double NOISE = 0.06;

  /** The grey of a place with no contrast. */
  static final Scalar NEUTRAL = Scalar.all(128);

  private final Resolution size;
  private final byte[] pixels;
  private final Ignored ignored;
  private @Nullable Keypoints keypoints;
  private Point @Nullable [] corners;

  /** The picture stays the caller's. */
  public ContrastImage(Mat picture, Ignored ignored) {
    this.size = sizeFor(Pictures.resolution(picture));
    this.ignored = ignored;
    try (Mats mats = new Mats()) {
      Mat detail = mats.empty();
      Mat local = mats.empty();
      mats.own(Pictures.resized(mats.own(Pictures.grey(picture)), size))
          .convertTo(detail, CvType.CV_32F, 1, 12);
      Core.log(detail, detail);
      Imgproc.blur(detail, local, NEIGHBOURHOOD);
      Core.subtract(detail, local, detail);
      Core.absdiff(detail, Scalar.all(0), local);
      Imgproc.blur(local, local, NEIGHBOURHOOD);
      Core.add(local, Scalar.all(NOISE), local);
      Core.divide(detail, local, detail);
      detail.convertTo(detail, CvType.CV_8U, 60, NEUTRAL.val[0]);
      detail.setTo(NEUTRAL, mats.own(ignored.mask(size)));
      pixels = Pictures.bytes(detail);
    }
  }

  /** The size of the texture of a picture. Pictures of this size lose nothing to it. */
  public static Resolution sizeFor(Resolution picture) {
    Resolution size = picture.withArea(PIXELS, 2);
    return new Resolution(Math.max(64, size.width()), Math.max(64, size.height()));
  }

  public Resolution size() {
    return size;
  }

  /** The caller owns the matrix. */
  Mat toMat() {
    return Pictures.of(size, pixels);
  }

  synchronized Keypoints keypoints() {
    if (keypoints == null) {
      try (Mats mats = new Mats()) {
        keypoints = Keypoints.orb(mats.own(toMat()), ignored);
      }
    }
    return keypoints;
  }

  /** Well-spread points that can be tracked. */
  public synchronized Point[] corners() {
    if (corners == null) {
      try (Mats mats = new Mats()) {
        MatOfPoint found = mats.own(new MatOfPoint());
        Mat watched = mats.own(ignored.watched(size));
        // The edge of an ignored region is a corner that never moves.
        Imgproc.erode(watched, watched, mats.empty(), new Point(-1, -1), PATCH_RADIUS);
        Imgproc.goodFeaturesToTrack(mats.own(toMat()), found, 300, 0.02, 8, watched, 5);
        corners = found.toArray();
      }
    }
    return corners;
  }

  /**
   * The correlation of the patch around a point with the patch around a point of other pixels of
   * this size.
   */
  double correlation(Point here, byte[] other, Point there) {
    Correlation patch = new Correlation();
    for (int dy = -PATCH_RADIUS; dy <= PATCH_RADIUS; dy++) {
      for (int dx = -PATCH_RADIUS; dx <= PATCH_RADIUS; dx++) {
        double a = at(pixels, (int) here.x + dx, (int) here.y + dy);
        double b = between(other, there.x + dx, there.y + dy);
        patch.add(a, b);
      }
    }
    return patch.value(1.0 / patch.count() / patch.count());
  }

  private double between(byte[] picture, double x, double y) {
    int left = (int) x;
    int top = (int) y;
    double right = x - left;
    double upper = at(picture, left, top) * (1 - right) + at(picture, left + 1, top) * right;
    double lower =
        at(picture, left, top + 1) * (1 - right) + at(picture, left + 1, top + 1) * right;
    return upper + (lower - upper) * (y - top);
  }

  private int at(byte[] picture, int x, int y) {
    return picture[
            Math.max(0, Math.min(size.height() - 1, y)) * size.width()
                + Math.max(0, Math.min(size.width() - 1, x))]
        & 0xff;
  }
}
