package cdetect.background;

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
 * Cuts a smoothed shape back to its object. It takes out what is like the background, what is only
 * the background in other light (after Sanin et al., 2012), and the rim that blur has added.
 */
final class Matting {
  /** A smaller difference of colour is a gap that smoothing has closed. */
  private static final double LEAST_DIFFERENCE = 16;

  /** Light or shade keeps the background's gradients this well correlated, in this window. */
  private static final double SAME_PATTERN = 0.7;

  private static final Size WINDOW = new Size(9, 9);

  /** A squared gradient below this is noise. */
  private static final double FLAT = 6;

  /** A rim pixel is blur if it differs by less than this share of its neighbours, less the floor. */
  private static final double BLURRED = 0.65;

  private static final double RIM_FLOOR = 6;

  /** In a smaller picture, a pixel of rim is too much to lose. */
  private static final int LEAST_PIXELS = 200 * 150;

  private Matting() {}

  /** Changes the shape in place. All three are the same part of a frame of this size. */
  static void cut(Mat shape, Mat picture, Mat background, Resolution frame) {
    try (Mats mats = new Mats()) {
      Mat difference = mats.own(distance(picture, background));
      Mat out = mats.empty();
      Imgproc.blur(difference, out, new Size(3, 3));
      Core.compare(out, Scalar.all(LEAST_DIFFERENCE), out, Core.CMP_LT);
      shape.setTo(Scalar.all(0), out);
      shape.setTo(Scalar.all(0), mats.own(samePattern(picture, background)));
      Imgproc.medianBlur(shape, shape, 3);
      if (frame.area() >= LEAST_PIXELS) {
        Mat inner = mats.empty();
        Imgproc.erode(shape, inner, mats.own(Imgproc.getStructuringElement(Imgproc.MORPH_CROSS, new Size(3, 3))));
        Imgproc.dilate(difference, out, mats.own(Imgproc.getStructuringElement(Imgproc.MORPH_CROSS, new Size(5, 5))));
        out.convertTo(out, -1, BLURRED, -RIM_FLOOR);
        Core.compare(difference, out, out, Core.CMP_LT);
        Core.subtract(out, inner, out);
        shape.setTo(Scalar.all(0), out);
      }
    }
  }

  private static Mat distance(Mat a, Mat b) {
    try (Mats mats = new Mats()) {
      Mat squares = mats.empty();
      Mat distance = new Mat();
      Core.subtract(a, b, squares, mats.empty(), CvType.CV_32F);
      Core.multiply(squares, squares, squares);
      Core.transform(squares, distance, mats.own(Mat.ones(1, 3, CvType.CV_32F)));
      Core.sqrt(distance, distance);
      return distance;
    }
  }

  /** Where the background's pattern shows through. The caller owns the mask. */
  private static Mat samePattern(Mat picture, Mat background) {
    try (Mats mats = new Mats()) {
      Mat[] now = gradients(picture, mats);
      Mat[] before = gradients(background, mats);
      Mat bound = mats.empty();
      Core.multiply(meanProduct(now, now, FLAT, mats), meanProduct(before, before, FLAT, mats), bound);
      Core.sqrt(bound, bound);
      bound.convertTo(bound, -1, SAME_PATTERN);
      Mat same = new Mat();
      Core.compare(meanProduct(now, before, 0, mats), bound, same, Core.CMP_GT);
      return same;
    }
  }

  private static Mat[] gradients(Mat picture, Mats mats) {
    Mat grey = mats.own(Pictures.grey(picture));
    Mat[] both = {mats.empty(), mats.empty()};
    Imgproc.Sobel(grey, both[0], CvType.CV_32F, 1, 0, 1);
    Imgproc.Sobel(grey, both[1], CvType.CV_32F, 0, 1, 1);
    return both;
  }

  private static Mat meanProduct(Mat[] a, Mat[] b, double floor, Mats mats) {
    Mat product = mats.own(a[0].mul(b[0]));
    Core.addWeighted(product, 1, mats.own(a[1].mul(b[1])), 1, floor, product);
    Imgproc.blur(product, product, WINDOW);
    return product;
  }
}
