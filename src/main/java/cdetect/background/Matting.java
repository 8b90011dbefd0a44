package cdetect.background;

import cdetect.imaging.Correlation;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.stream.Stream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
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

  /** Light or shade leaves this share of the brightness, or gives its inverse. */
  private static final double DARKEST = 0.35;

  /** The squared cosine between a colour and itself in other light, at the least. */
  private static final double SAME_HUE = 0.992;

  /** Light or shade keeps the background's gradients this well correlated. */
  private static final double SAME_PATTERN = 0.65;

  /** The product of two variances of gradients that are noise. */
  private static final double FLAT = 200;

  private static final int LEAST_LIT_PIXELS = 20;

  /**
   * A rim pixel is blur if it differs by less than this share of its neighbours, less the floor.
   */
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
      removeLight(shape, picture, background);
      Imgproc.medianBlur(shape, shape, 3);
      if (frame.area() >= LEAST_PIXELS) {
        Mat inner = mats.empty();
        Imgproc.erode(
            shape,
            inner,
            mats.own(Imgproc.getStructuringElement(Imgproc.MORPH_CROSS, new Size(3, 3))));
        Imgproc.dilate(
            difference,
            out,
            mats.own(Imgproc.getStructuringElement(Imgproc.MORPH_CROSS, new Size(5, 5))));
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
      Mat difference = mats.empty();
      Core.absdiff(a, b, difference);
      Core.multiply(difference, difference, squares, 1, CvType.CV_32F);
      Mat distance = new Mat();
      Core.transform(squares, distance, mats.own(Mat.ones(1, 3, CvType.CV_32F)));
      Core.sqrt(distance, distance);
      return distance;
    }
  }

  private static boolean haveOneHue(int colour, int usual) {
    float now = KernelDensity.squaredDistance(colour, 0);
    float before = KernelDensity.squaredDistance(usual, 0);
    float product = KernelDensity.dot(colour, usual);
    return product * product > SAME_HUE * now * before && product > DARKEST * Math.max(now, before);
  }

  private static void keepSameHue(byte[] mask, byte[] now, byte[] before) {
    for (int i = 0; i < mask.length; i++) {
      if (mask[i] != 0
          && !haveOneHue(KernelDensity.colour(now, i), KernelDensity.colour(before, i))) {
        mask[i] = 0;
      }
    }
  }

  /** Removes each large region that has the background's hue, if its pattern shows through. */
  private static void removeLight(Mat shape, Mat picture, Mat background) {
    try (Mats mats = new Mats()) {
      byte[] now = Pictures.bytes(picture);
      byte[] before = Pictures.bytes(background);
      byte[] hues = Pictures.bytes(shape);
      keepSameHue(hues, now, before);
      Resolution size = Pictures.resolution(shape);
      Mat regions = mats.own(Pictures.of(size, hues));
      // The edge of a shadow is no part of the pattern.
      Imgproc.erode(regions, regions, mats.empty(), new Point(-1, -1), 2);
      if (Core.countNonZero(regions) >= LEAST_LIT_PIXELS) {
        Mat labels = mats.empty();
        int count = Imgproc.connectedComponents(regions, labels);
        int[] label = new int[size.area()];
        labels.get(0, 0, label);
        boolean[] lit = showPattern(label, count, size, now, before);
        for (int i = 0; i < hues.length; i++) {
          hues[i] = (byte) (lit[label[i]] ? 255 : 0);
        }
        regions.put(0, 0, hues);
        Imgproc.dilate(regions, regions, mats.empty(), new Point(-1, -1), 3);
        shape.setTo(Scalar.all(0), regions);
      }
    }
  }

  private static boolean[] showPattern(
      int[] label, int count, Resolution size, byte[] picture, byte[] background) {
    Correlation[] gradients =
        Stream.generate(Correlation::new).limit(count).toArray(Correlation[]::new);
    for (int i = size.width(); i < label.length - size.width(); i++) {
      if (label[i] > 0) {
        PixelSamples.addGradients(
            gradients[label[i]], picture, 3 * i + 1, background, 3 * i + 1, 3 * size.width());
      }
    }
    boolean[] lit = new boolean[count];
    for (int region = 1; region < count; region++) {
      lit[region] =
          gradients[region].count() > 2 * LEAST_LIT_PIXELS
              && gradients[region].value(FLAT) > SAME_PATTERN;
    }
    return lit;
  }
}
