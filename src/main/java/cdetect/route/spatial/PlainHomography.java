package cdetect.route.spatial;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/**
 * The paper's spatial alignment: one homography, with what falls outside the reference black in
 * both pictures. The paper does not say how it is estimated; this uses SIFT and RANSAC.
 */
public record PlainHomography(Ignored ignored) implements Registrar {
  /** RANSAC finds about this many agreeing points between any two pictures. */
  private static final int CHANCE_INLIERS = 9;

  private static final int SURE_INLIERS = 40;

  @Override
  public Overlay register(Mat reference, Mat target) {
    Resolution size = Pictures.resolution(target);
    Correspondences.Fit fit =
        keypoints(reference).match(keypoints(target), 0.75).homography(Calib3d.RANSAC, 5);
    Homography map =
        fit == null ? Homography.scaling(Pictures.resolution(reference), size) : fit.map();
    try (Mats mats = new Mats()) {
      Mat matrix = mats.own(map.toMat());
      Mat warped = new Mat();
      Mat valid = new Mat();
      Mat masked = Mat.zeros(target.size(), target.type());
      Imgproc.warpPerspective(reference, warped, matrix, target.size());
      Imgproc.warpPerspective(
          mats.own(Pictures.filled(Pictures.resolution(reference), 255)),
          valid,
          matrix,
          target.size(),
          Imgproc.INTER_NEAREST);
      target.copyTo(masked, valid);
      return new Overlay(
          warped,
          masked,
          valid,
          fit == null ? 0 : fit.confidence(CHANCE_INLIERS, SURE_INLIERS),
          new HomographyProjection(map, Pictures.resolution(reference), size));
    }
  }

  private Keypoints keypoints(Mat picture) {
    try (Mats mats = new Mats()) {
      return Keypoints.sift(mats.own(Pictures.grey(picture)), 2000, ignored);
    }
  }
}
