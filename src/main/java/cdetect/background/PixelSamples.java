package cdetect.background;

import cdetect.imaging.Correlation;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.opencv.core.Rect;

/** Cheap questions about two pictures, answered at a lattice of points. Only green is read. */
final class PixelSamples {
  private static final int MARGIN = 3;
  private static final int POINTS = 1100;

  /** Changes of gain, as logarithms. */
  private static final double JUMP = 0.15;

  private static final double GREAT_JUMP = 0.5;

  /** Light is uneven if a gain leaves this many grey levels at this share of the points. */
  private static final int UNEXPLAINED = 8;

  private static final double UNEVEN_SHARE = 0.1;

  private final int row;

  /** Indices into a BGR picture. */
  private final int[] points;

  PixelSamples(WorkingArea area) {
    this(
        area.size(),
        new Rect(0, 0, area.size().width(), area.size().height()),
        area.watched(),
        POINTS);
  }

  /** Probes the part of a box where {@code where} is not 0. */
  PixelSamples(Resolution size, Rect box, byte[] where, int wanted) {
    this(size, box, where, new Rect(0, 0, size.width(), size.height()), wanted);
  }

  /** The mask covers only a part of the picture, which holds the box. */
  private PixelSamples(Resolution size, Rect box, byte[] where, Rect part, int wanted) {
    row = 3 * size.width();
    IntStream.Builder chosen = IntStream.builder();
    int step = (int) Math.max(1, Math.sqrt(box.area() / wanted));
    for (int y = Math.max(MARGIN, box.y);
        y < Math.min(size.height() - MARGIN, box.y + box.height);
        y += step) {
      // Each row starts further along, so that no upright edge falls between the points.
      for (int x = Math.max(MARGIN, box.x) + y / step % step;
          x < Math.min(size.width() - MARGIN, box.x + box.width);
          x += step) {
        if (where[(y - part.y) * part.width + x - part.x] != 0) {
          chosen.add(y * row + 3 * x + 1);
        }
      }
    }
    points = chosen.build().toArray();
  }

  /** Probes the inside of a shape. */
  static PixelSamples within(Outline shape, Resolution size, int wanted) {
    return new PixelSamples(size, shape.box(), shape.inside(), shape.box(), wanted);
  }

  /**
   * The correlation of two pictures' gradients, which no change of light disturbs. The first is
   * read up to a pixel aside.
   */
  double likeness(byte[] picture, int dx, int dy, byte[] background) {
    Correlation gradients = new Correlation();
    for (int point : points) {
      addGradients(gradients, picture, point + dy * row + 3 * dx, background, point, row);
    }
    return gradients.value(1e-3);
  }

  /** Adds both gradients at an index of each BGR picture, whose rows have this many bytes. */
  static void addGradients(Correlation sums, byte[] a, int inA, byte[] b, int inB, int row) {
    sums.add((a[inA + 3] & 0xff) - (a[inA - 3] & 0xff), (b[inB + 3] & 0xff) - (b[inB - 3] & 0xff));
    sums.add(
        (a[inA + row] & 0xff) - (a[inA - row] & 0xff),
        (b[inB + row] & 0xff) - (b[inB - row] & 0xff));
  }

  /** The median factor that brings a picture to the background's brightness. */
  double gain(byte[] picture, byte[] background) {
    int perUnit = 128;
    int[] counts = new int[8 * perUnit];
    for (int point : points) {
      counts[
          Math.min(
              counts.length - 1,
              perUnit * ((background[point] & 0xff) + 2) / ((picture[point] & 0xff) + 2))]++;
    }
    int median = 0;
    for (int below = counts[0]; 2 * below < points.length; below += counts[median]) {
      median++;
    }
    return points.length == 0 ? 1 : (double) median / perUnit;
  }

  /**
   * Whether the light has changed in a way that no gain makes up for: a lamp does not light a scene
   * evenly, and a great gain amplifies noise.
   *
   * @param usualGain the gain that the frames before needed
   */
  boolean isRelit(byte[] picture, byte[] other, double usualGain) {
    double gain = gain(picture, other);
    double jump = Math.abs(Math.log(gain / usualGain));
    int unexplained = 0;
    for (int point : points) {
      double expected = Math.min(255, (other[point] & 0xff) / gain);
      unexplained += Math.abs((picture[point] & 0xff) - expected) > UNEXPLAINED ? 1 : 0;
    }
    return jump > GREAT_JUMP || (jump > JUMP && unexplained > UNEVEN_SHARE * points.length);
  }

  /** The share of the points at which the first picture is the brighter. */
  double shareAbove(byte[] picture, byte[] other) {
    return share(pixel -> (picture[3 * pixel + 1] & 0xff) > (other[3 * pixel + 1] & 0xff));
  }

  /** The mean squared difference of colour. */
  double distance(byte[] picture, byte[] other) {
    return Arrays.stream(points)
        .map(point ->
            KernelDensity.squaredDistance(
                KernelDensity.colour(picture, point / 3), KernelDensity.colour(other, point / 3)))
        .average()
        .orElse(0);
  }

  /** The share of the points in each of 3x3x3 bins of colour. */
  double[] histogram(byte[] picture) {
    double[] shares = new double[27];
    for (int point : points) {
      int bin = 0;
      for (int channel = -1; channel <= 1; channel++) {
        bin = 3 * bin + (picture[point + channel] & 0xff) / 86;
      }
      shares[bin] += 1.0 / points.length;
    }
    return shares;
  }

  /** The share of the points' pixels that pass a test. */
  double share(IntPredicate test) {
    int passed = 0;
    for (int point : points) {
      passed += test.test(point / 3) ? 1 : 0;
    }
    return (double) passed / Math.max(1, points.length);
  }

  /**
   * Whether at least a share of the points' pixels pass a costly test. It stops once that is out.
   */
  boolean hasShare(double least, IntPredicate test) {
    int possible = points.length;
    for (int point : points) {
      if (!test.test(point / 3) && (double) --possible / points.length < least) {
        return false;
      }
    }
    return points.length > 0;
  }

  /** The level of the whitest point: that of its darkest channel. */
  int whitest(byte[] picture) {
    return Arrays.stream(points)
        .map(point ->
            Math.min(
                picture[point] & 0xff,
                Math.min(picture[point - 1] & 0xff, picture[point + 1] & 0xff)))
        .max()
        .orElse(0);
  }

  boolean isBlank(byte[] picture) {
    return Pictures.isBlank(picture, points);
  }
}
