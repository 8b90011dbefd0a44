package cdetect.background;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * Turns evidence into solid shapes, and keeps those that are objects. An object brings its own
 * edge. A pool of light has none, and the place that an object has left has one only in the
 * background.
 */
final class Silhouettes {
  /**
   * Smoothed evidence above the first level is a candidate; some of it must be above the second.
   */
  private static final int LEVEL = 100;

  private static final int STRONG = 200;
  private static final double LEAST_STRONG_SHARE = 0.25;

  /**
   * An object adds this much contrast along this share of its outline, and removes not much more
   * than it adds.
   */
  private static final int EDGE_CONTRAST = 15;

  private static final double LEAST_NEW_EDGE = 0.2;
  private static final double GHOST = 1.5;

  /** The share that a ghost needs, and a shape within a pool of light. */
  private static final double GHOST_EDGE = 0.35;

  private static final double EDGE_IN_LIGHT = 0.6;

  /** A shape through which the background's pattern shows this well is light or shade. */
  private static final double SEE_THROUGH = 0.75;

  /** A shape is swaying background if the pixels around know this share of its colours. */
  private static final double DISPLACED = 0.7;

  /** A shape with this share of the picture in strong evidence counts, however much else it has. */
  private static final double AMPLE = 0.002;

  private static final int MARGIN = 4;
  private static final int REACH = 2;

  /**
   * The smoothing window, and the widest gap that is closed, grow by a pixel for this many of the
   * picture's side.
   */
  private static final int PIXELS_PER_WINDOW = 55;

  private static final int PIXELS_PER_GAP = 30;

  /** A picture and the background, each as bytes and as a matrix. */
  private record Scene(
      byte[] picture, byte[] background, Mat now, Mat before, IntPredicate isDisplaced) {}

  private record Shape(Outline outline, Foreground.Patch patch) {}

  private final Workers workers;
  private final Resolution size;
  private final Size window;
  private final Size gap;

  Silhouettes(WorkingArea area) {
    workers = area.workers();
    size = area.size();
    window = odd(Math.sqrt(size.area()) / PIXELS_PER_WINDOW);
    gap = odd(Math.sqrt(size.area()) / PIXELS_PER_GAP);
  }

  private static Size odd(double side) {
    int odd = 2 * (int) Math.max(1, side / 2) + 1;
    return new Size(odd, odd);
  }

  /**
   * Paints the objects into an empty mask, and returns them and the ghosts.
   *
   * @param isDisplaced whether a pixel's colour is that of the background nearby
   */
  List<Foreground.Patch> find(
      byte[] evidence, byte[] picture, byte[] background, IntPredicate isDisplaced, byte[] mask) {
    try (Mats mats = new Mats()) {
      Mat smooth = mats.own(Pictures.of(size, evidence));
      Mat shapes = mats.empty();
      Imgproc.blur(smooth, smooth, window);
      Imgproc.threshold(smooth, shapes, LEVEL, 255, Imgproc.THRESH_BINARY);
      if (Core.countNonZero(shapes) == 0) {
        return List.of();
      }
      Imgproc.morphologyEx(
          shapes,
          shapes,
          Imgproc.MORPH_CLOSE,
          mats.own(Imgproc.getStructuringElement(Imgproc.MORPH_RECT, gap)));
      byte[] levels = Pictures.bytes(smooth);
      Mat now = mats.own(Pictures.of(size, picture));
      Mat before = mats.own(Pictures.of(size, background));
      Scene scene = new Scene(picture, background, now, before, isDisplaced);
      List<Outline> candidates = Outline.find(shapes);
      List<Shape> found =
          workers
              .map(
                  candidates,
                  candidate -> judge(candidate, Math.min(1, strongShare(candidate, levels)), scene))
              .stream()
              .flatMap(List::stream)
              .toList();
      found.stream()
          .filter(shape -> !shape.patch().ghost())
          .forEach(shape -> shape.outline().fill(mask, size.width()));
      return found.stream().map(Shape::patch).toList();
    }
  }

  /** The objects and ghosts within a candidate. */
  private List<Shape> judge(Outline candidate, double strength, Scene scene) {
    if (strength * candidate.area()
        <= Math.min(LEAST_STRONG_SHARE * candidate.area(), AMPLE * size.area())) {
      return List.of();
    }
    byte[] picture = scene.picture();
    byte[] background = scene.background();
    double leastEdge =
        isSeeThrough(candidate, picture, background) ? EDGE_IN_LIGHT : LEAST_NEW_EDGE;
    List<Shape> shapes = new ArrayList<>();
    for (Outline piece : pieces(candidate, scene.now(), scene.before())) {
      boolean object = hasItsOwnEdge(piece, picture, background, leastEdge);
      if ((object || hasItsOwnEdge(piece, background, picture, Math.max(leastEdge, GHOST_EDGE)))
          && !isSeeThrough(piece, picture, background)
          && !PixelSamples.within(piece, size, 40).hasShare(DISPLACED, scene.isDisplaced())) {
        shapes.add(
            new Shape(piece, new Foreground.Patch(piece.box(), piece.area(), strength, !object)));
      }
    }
    return List.copyOf(shapes);
  }

  private boolean isSeeThrough(Outline shape, byte[] picture, byte[] background) {
    return PixelSamples.within(shape, size, 200).likeness(picture, 0, 0, background) >= SEE_THROUGH;
  }

  /** What is left of a candidate without its gaps, shadows and light. */
  private List<Outline> pieces(Outline candidate, Mat picture, Mat background) {
    Rect box = candidate.around(size, MARGIN);
    try (Mats mats = new Mats()) {
      Mat shape =
          mats.own(Pictures.of(new Resolution(box.width, box.height), candidate.filled(box)));
      Matting.cut(shape, mats.own(picture.submat(box)), mats.own(background.submat(box)), size);
      return Outline.find(shape, box.tl()).stream()
          .filter(piece -> piece.area() > window.area())
          .toList();
    }
  }

  private double strongShare(Outline outline, byte[] levels) {
    Rect box = outline.box();
    int strong = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
      for (int x = box.x; x < box.x + box.width; x++) {
        strong += (STRONG - (levels[y * size.width() + x] & 0xff)) >>> 31;
      }
    }
    return strong / outline.area();
  }

  private boolean hasItsOwnEdge(
      Outline outline, byte[] picture, byte[] background, double leastShare) {
    int[] points = outline.points();
    int inside = 0;
    int gained = 0;
    int lost = 0;
    for (int i = 0; i < points.length; i += 2) {
      int x = points[i];
      int y = points[i + 1];
      if (isInside(x, y)) {
        int change =
            contrast(picture, y * size.width() + x) - contrast(background, y * size.width() + x);
        inside++;
        gained += change > EDGE_CONTRAST ? 1 : 0;
        lost += change < -EDGE_CONTRAST ? 1 : 0;
      }
    }
    boolean fillsTheView = 8 * inside < points.length;
    return fillsTheView || (gained > leastShare * inside && lost < GHOST * gained);
  }

  private int contrast(byte[] picture, int pixel) {
    int down = REACH * size.width();
    return (int)
        Math.sqrt(
            KernelDensity.squaredDistance(
                    KernelDensity.colour(picture, pixel - REACH),
                    KernelDensity.colour(picture, pixel + REACH))
                + KernelDensity.squaredDistance(
                    KernelDensity.colour(picture, pixel - down),
                    KernelDensity.colour(picture, pixel + down)));
  }

  private boolean isInside(int x, int y) {
    return x >= REACH && y >= REACH && x < size.width() - REACH && y < size.height() - REACH;
  }
}
