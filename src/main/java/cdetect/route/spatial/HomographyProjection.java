package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.imgproc.Imgproc;

/**
 * The way from an overlay that lies on the target.
 *
 * @param map from the pixels of the reference, which has this size, to the overlay's
 */
record HomographyProjection(Homography map, Resolution reference, Resolution overlay)
    implements Projection {
  /** For two frames that merely lie on one another. */
  static HomographyProjection identity(Resolution size) {
    return new HomographyProjection(Homography.scaling(size, size), size, size);
  }

  @Override
  public Point point(Point share) {
    return share;
  }

  @Override
  public Grid values(Grid cells, Resolution size) {
    return cells.resized(size);
  }

  @Override
  public Mat mask(Mat mask, Resolution size) {
    return Pictures.resized(mask, size);
  }

  @Override
  public Mat referenceOnTarget(Mat picture, Resolution size) {
    Homography whole =
        Homography.scaling(Pictures.resolution(picture), reference)
            .then(map)
            .then(Homography.scaling(overlay, size));
    try (Mats mats = new Mats()) {
      Mat carried = new Mat();
      Imgproc.warpPerspective(picture, carried, mats.own(whole.toMat()), Pictures.size(size));
      return carried;
    }
  }

  @Override
  public Mat maskOnReference(Mat mask, Resolution size) {
    try (Mats mats = new Mats()) {
      Mat carried = new Mat();
      Imgproc.warpPerspective(
          mask,
          carried,
          mats.own(Homography.scaling(size, reference).then(map).toMat()),
          Pictures.size(size),
          Imgproc.INTER_NEAREST | Imgproc.WARP_INVERSE_MAP);
      return carried;
    }
  }
}
