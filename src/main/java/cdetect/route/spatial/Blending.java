package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * Makes a moved picture look as if it had been filmed with the fixed one. Both methods change it in
 * place.
 */
final class Blending {
  private static final int COARSE_CELLS = 80 * 45;

  private Blending() {}

  /**
   * Scales the brightness by the median ratio, which a large change or a patch of sun does not
   * move.
   */
  static void matchExposure(Mat moved, Mat fixed, Mat valid) {
    Resolution coarse = Pictures.resolution(fixed).withArea(COARSE_CELLS, 1);
    try (Mats mats = new Mats()) {
      Grid a = Grid.of(mats.own(Pictures.grey(moved)), 1).resized(coarse);
      Grid b = Grid.of(mats.own(Pictures.grey(fixed)), 1).resized(coarse);
      Grid shown = Grid.of(mats.own(Pictures.resized(valid, coarse)), 1);
      double gain =
          Grid.of(coarse, cell -> (b.at(cell) + 4) / (a.at(cell) + 4))
              .quantile(0.5, shown.cells().filter(cell -> shown.at(cell) == 255));
      moved.convertTo(moved, -1, gain == 0 ? 1 : gain);
    }
  }

  /**
   * Fills what the moved picture does not show with the fixed one, tinted near the seam so that no
   * edge appears.
   */
  static void fillGaps(Mat moved, Mat fixed, Mat valid) {
    Resolution size = Pictures.resolution(fixed);
    try (Mats mats = new Mats()) {
      Mat difference = mats.own(Mat.zeros(fixed.size(), CvType.CV_32FC3));
      Core.subtract(moved, fixed, difference, valid, CvType.CV_32F);
      Mat tint = mats.own(Pictures.resized(difference, size.withArea(COARSE_CELLS, 1)));
      Imgproc.GaussianBlur(tint, tint, new Size(), 2);
      Mat weight =
          mats.own(Grid.of(valid, 1 / 255.0).resized(Pictures.resolution(tint)).blurred(2).toMat());
      Core.add(weight, Scalar.all(0.02), weight);
      Imgproc.cvtColor(weight, weight, Imgproc.COLOR_GRAY2BGR);
      Core.divide(tint, weight, tint);
      Mat gaps = mats.empty();
      Core.bitwise_not(valid, gaps);
      Core.add(fixed, mats.own(Pictures.resized(tint, size)), moved, gaps, CvType.CV_8U);
    }
  }
}
