package cdetect.route.spatial;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;

/**
 * Two pictures of one size that show the same things in the same places. It owns its matrices.
 *
 * @param valid 255 where both frames show the pixel, 0 elsewhere
 * @param confidence from 0, when the frames could not be matched and merely lie on one another, to
 *     1
 */
public record Overlay(
    Mat reference, Mat target, Mat valid, double confidence, Projection projection)
    implements AutoCloseable {
  /** An overlay that lies on the target. */
  public Overlay(Mat reference, Mat target, Mat valid, double confidence) {
    this(
        reference,
        target,
        valid,
        confidence,
        HomographyProjection.identity(Pictures.resolution(target)));
  }

  /** Lays one frame on the other as they are, for {@code --registration none}. */
  public static Overlay asIs(Mat reference, Mat target) {
    Resolution size = Pictures.resolution(target);
    return new Overlay(
        Pictures.resized(reference, size), target.clone(), Pictures.filled(size, 255), 1);
  }

  /**
   * Whether it is the target that was moved. The reference is then the same picture on every
   * patrol.
   */
  public boolean liesOnReference() {
    return projection instanceof WarpProjection;
  }

  /**
   * Takes the ignored regions out, so that nothing in them differs. Returns the share of the rest
   * of the target that is valid.
   */
  public double leaveOut(Ignored ignored) {
    Resolution size = Pictures.resolution(target);
    try (Mats mats = new Mats()) {
      Mat mask = mats.own(ignored.mask(size));
      Mat here = liesOnReference() ? mats.own(ignored.inReference().mask(size)) : mask;
      if (liesOnReference()) {
        reference.copyTo(target, here);
      } else {
        target.copyTo(reference, here);
      }
      valid.setTo(Scalar.all(0), here);
      return Math.min(
          1,
          Core.countNonZero(mats.own(projection.mask(valid, size)))
              / Math.max(1.0, (double) mask.total() - Core.countNonZero(mask)));
    }
  }

  @Override
  public void close() {
    reference.release();
    target.release();
    valid.release();
  }
}
