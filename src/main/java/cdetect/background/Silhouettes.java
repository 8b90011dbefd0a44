package cdetect.background;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.List;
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
  private static final int LEVEL = 120;

  private static final int STRONG = 200;
  private static final double LEAST_STRONG_SHARE = 0.1;

  /**
   * An object adds this much contrast along this share of its outline, and removes not much more
   * than it adds.
   */
  private static final int EDGE_CONTRAST = 15;

  private static final double LEAST_NEW_EDGE = 0.2;
  private static final double GHOST = 1.5;

  /** A shape through which the background's pattern shows this well is light or shade. */
  private static final double SEE_THROUGH = 0.75;

  /**
   * A rim pixel is blur, not object, if its squared difference is under this share of its
   * neighbours'.
   */
  private static final double BLURRED = 0.5;

  private static final int TRIM_FLOOR = 600;

  private static final int REACH = 2;

  /**
   * The smoothing window, and the widest gap that is closed, grow by a pixel for this many of the
   * picture's side.
   */
  private static final int PIXELS_PER_WINDOW = 55;

  private static final int PIXELS_PER_GAP = 30;

  private final Resolution size;
  private final Size window;
  private final Size gap;

  Silhouettes(Resolution size) {
    this.size = size;
    window = odd(Math.sqrt(size.area()) / PIXELS_PER_WINDOW);
    gap = odd(Math.sqrt(size.area()) / PIXELS_PER_GAP);
  }

  private static Size odd(double side) {
    int odd = 2 * (int) Math.max(1, side / 2) + 1;
    return new Size(odd, odd);
  }

  /** Paints the objects into an empty mask, and returns them. */
  List<Foreground.Patch> find(byte[] evidence, byte[] picture, byte[] background, byte[] mask) {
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
      byte[] candidates = Pictures.bytes(shapes);
      byte[] levels = Pictures.bytes(smooth);
      List<Foreground.Patch> patches = new ArrayList<>();
      for (Outline outline : Outline.find(shapes)) {
        double strength = strongShare(outline, levels);
        if (strength <= LEAST_STRONG_SHARE
            || new Probes(size, outline.box(), candidates, 200).likeness(picture, 0, 0, background)
                >= SEE_THROUGH) {
          continue;
        }
        boolean object = hasItsOwnEdge(outline, picture, background);
        if (object) {
          outline.fill(mask, size.width());
          if (window.width > 3) { // In a tiny picture, a pixel of rim is too much to lose.
            trim(outline, picture, background, mask);
          }
        }
        if (object || hasItsOwnEdge(outline, background, picture)) {
          patches.add(new Foreground.Patch(outline.box(), outline.area(), Math.min(1, strength), !object));
        }
      }
      return List.copyOf(patches);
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

  private boolean hasItsOwnEdge(Outline outline, byte[] picture, byte[] background) {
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
    return fillsTheView || (gained > LEAST_NEW_EDGE * inside && lost < GHOST * gained);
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

  /**
   * Blur spreads a strong object beyond its edge, so the rim is cut back to about half the local
   * contrast.
   */
  private void trim(Outline outline, byte[] picture, byte[] background, byte[] mask) {
    int[] points = outline.points();
    for (int i = 0; i < points.length; i += 2) {
      if (isInside(points[i], points[i + 1])) {
        int pixel = points[i + 1] * size.width() + points[i];
        int down = REACH * size.width();
        int strongest =
            Math.max(
                Math.max(
                    difference(picture, background, pixel - REACH),
                    difference(picture, background, pixel + REACH)),
                Math.max(
                    difference(picture, background, pixel - down),
                    difference(picture, background, pixel + down)));
        if (difference(picture, background, pixel) < BLURRED * strongest - TRIM_FLOOR) {
          mask[pixel] = 0;
        }
      }
    }
  }

  private static int difference(byte[] picture, byte[] background, int pixel) {
    return KernelDensity.squaredDistance(
        KernelDensity.colour(picture, pixel), KernelDensity.colour(background, pixel));
  }

  private boolean isInside(int x, int y) {
    return x >= REACH && y >= REACH && x < size.width() - REACH && y < size.height() - REACH;
  }
}
