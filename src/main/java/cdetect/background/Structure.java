package cdetect.background;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.List;
import java.util.stream.Stream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * Compares two pictures whatever their light. Light multiplies a picture by a smooth factor, so the
 * ratio of the two has edges only where something else has changed.
 */
final class Structure {
  /** Added before the logarithm, so that the noise in dark places stays small. */
  private static final double BLACK = 20;

  /** A step in the log ratio across three pixels that light does not explain. */
  private static final double EDGE = 0.3;

  private static final int SATURATED = 250;
  private static final int LAMP = 205;

  /** A sheen or a shadow leaves this correlation of the gradients. */
  private static final double SAME_PATTERN = 0.5;

  private static final int PIXELS_PER_GAP = 25;
  private static final double LEAST_SHARE = 0.001;

  private Structure() {}

  /**
   * After a change of light, paints the old background, in the new light, over whatever the new one
   * has gained or lost. Whoever switched the light and stands still is then not learnt.
   */
  static void keepHidden(Resolution size, byte[] old, byte[] replacement, List<byte[]> samples) {
    try (Mats mats = new Mats()) {
      Mat before = mats.own(Pictures.of(size, old));
      Mat now = mats.own(Pictures.of(size, replacement));
      Mat changed = mats.own(differences(now, before, size));
      Mat unchanged = mats.empty();
      Core.bitwise_not(changed, unchanged);
      for (Outline outline : Outline.find(changed)) {
        Rect box = outline.around(size, 4);
        Mat ring = mats.own(unchanged.submat(box));
        double[] lit = Core.mean(mats.own(now.submat(box)), ring).val;
        double[] dim = Core.mean(mats.own(before.submat(box)), ring).val;
        byte[] inside = new byte[size.area()];
        outline.fill(inside, size.width());
        PixelSamples shape = new PixelSamples(size, outline.box(), inside, 200);
        if (outline.area() > LEAST_SHARE * size.area()
            && shape.likeness(replacement, 0, 0, old) < SAME_PATTERN
            && !isLamp(
                shape.whitest(lit[1] > dim[1] ? replacement : old), Math.max(lit[1], dim[1]))) {
          Stream.concat(samples.stream(), Stream.of(replacement))
              .forEach(picture -> relight(old, picture, inside, lit, dim));
        }
      }
    }
  }

  private static boolean isLamp(double brightest, double surroundings) {
    return brightest > LAMP && surroundings < LAMP;
  }

  private static void relight(byte[] from, byte[] to, byte[] where, double[] lit, double[] dim) {
    for (int i = 0; i < from.length; i++) {
      if (where[i / 3] != 0) {
        to[i] = (byte) Math.min(255, (from[i] & 0xff) * (lit[i % 3] + 1) / (dim[i % 3] + 1));
      }
    }
  }

  /**
   * Returns a mask, which the caller owns, of the shapes that the ratio's edges outline.
   *
   * @param frame the size of the whole picture, of which these may be a part
   */
  static Mat differences(Mat picture, Mat background, Resolution frame) {
    try (Mats mats = new Mats()) {
      Mat now = mats.own(Pictures.grey(picture));
      Mat before = mats.own(Pictures.grey(background));
      Mat ratio = mats.own(logarithm(now));
      Core.subtract(ratio, mats.own(logarithm(before)), ratio);
      Imgproc.morphologyEx(ratio, ratio, Imgproc.MORPH_GRADIENT, mats.own(Mat.ones(3, 3, 0)));
      Mat edges = new Mat();
      Core.compare(ratio, Scalar.all(EDGE), edges, Core.CMP_GT);
      // A lamp, and what it burns out, have lost their pattern to the light alone.
      Mat brightest = mats.empty();
      Core.max(now, before, brightest);
      Imgproc.erode(brightest, brightest, mats.empty());
      Imgproc.dilate(brightest, brightest, mats.empty(), new Point(-1, -1), 2);
      Core.compare(brightest, Scalar.all(SATURATED), brightest, Core.CMP_GT);
      edges.setTo(Scalar.all(0), brightest);
      int gap = 1 + 2 * (int) (Math.sqrt(frame.area()) / PIXELS_PER_GAP / 2);
      Imgproc.morphologyEx(
          edges, edges, Imgproc.MORPH_CLOSE, mats.own(Mat.ones(new Size(gap, gap), CvType.CV_8U)));
      return edges;
    }
  }

  private static Mat logarithm(Mat grey) {
    Mat logarithm = new Mat();
    grey.convertTo(logarithm, CvType.CV_32F, 1, BLACK);
    Core.log(logarithm, logarithm);
    return logarithm;
  }
}
