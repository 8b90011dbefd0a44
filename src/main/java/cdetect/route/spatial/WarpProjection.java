package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.imgproc.Imgproc;

/**
 * The way from an overlay that lies on the reference.
 *
 * @param forth from the reference's texture to the target's
 * @param back its inverse
 */
record WarpProjection(Warp forth, Warp back) implements Projection {
  WarpProjection(Warp forth, Resolution targetTexture) {
    this(forth, forth.inverse(targetTexture));
  }

  @Override
  public Point point(Point share) {
    Point to =
        forth.apply(
            new Point(share.x * forth.size().width() - 0.5, share.y * forth.size().height() - 0.5));
    return new Point((to.x + 0.5) / back.size().width(), (to.y + 0.5) / back.size().height());
  }

  @Override
  public Grid values(Grid cells, Resolution size) {
    try (Mats mats = new Mats()) {
      return Grid.of(
          mats.own(
              carry(mats.own(cells.toMat()), size, Imgproc.INTER_LINEAR, Core.BORDER_REPLICATE)),
          1);
    }
  }

  @Override
  public Mat mask(Mat mask, Resolution size) {
    return carry(mask, size, Imgproc.INTER_NEAREST, Core.BORDER_CONSTANT);
  }

  @Override
  public Mat maskOnReference(Mat mask, Resolution size) {
    return Pictures.resized(mask, size);
  }

  @Override
  public Mat referenceOnTarget(Mat picture, Resolution size) {
    return carry(picture, size, Imgproc.INTER_LINEAR, Core.BORDER_CONSTANT);
  }

  private Mat carry(Mat values, Resolution size, int interpolation, int border) {
    try (Mats mats = new Mats()) {
      Homography toValues =
          back.homography().then(Homography.scaling(forth.size(), Pictures.resolution(values)));
      Mat carried = new Mat();
      Imgproc.remap(
          values,
          carried,
          mats.own(back.positions(size, toValues)),
          mats.empty(),
          interpolation,
          border);
      return carried;
    }
  }
}
