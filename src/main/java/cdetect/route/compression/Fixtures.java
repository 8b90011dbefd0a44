package cdetect.route.compression;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;

/**
 * Finds what travels with the camera, such as a piece of the vehicle: pixels that keep one
 * brightness through both videos while the rest moves. No change can hide there, so leaving them
 * out is safe.
 *
 * @param darkest each pixel's least grey level over the key frames
 */
public record Fixtures(Grid darkest, Grid brightest) {
  private static final float STEADY = 8;
  private static final int LEAST_KEYS = 8;

  /** If more than this share of the picture is steady, it is the camera that is. */
  private static final double MOST_SHARE = 0.4;

  static Fixtures of(Grid grey) {
    return new Fixtures(grey, grey);
  }

  Fixtures and(Fixtures other) {
    return new Fixtures(
        Grid.of(darkest.size(), i -> Math.min(darkest.at(i), other.darkest.at(i))),
        Grid.of(darkest.size(), i -> Math.max(brightest.at(i), other.brightest.at(i))));
  }

  /**
   * Adds the fixtures to what is ignored, with their blurred rim, which would otherwise be tracked.
   */
  public static Ignored addTo(Ignored ignored, Traversal reference, Traversal target) {
    if (reference.fixtures() == null
        || target.fixtures() == null
        || Math.min(reference.keys().size(), target.keys().size()) < LEAST_KEYS) {
      return ignored;
    }
    Fixtures before = reference.fixtures();
    Fixtures now = target.fixtures();
    Fixtures both = before.and(now);
    Grid steady =
        Grid.of(
                both.darkest.size(),
                i -> both.brightest.at(i) - both.darkest.at(i) <= STEADY ? 1 : 0)
            .medianFiltered();
    Grid rim = steady.blurred(1);
    return steady.max() == 0 || steady.mean() > MOST_SHARE
        ? ignored
        : ignored.and(
            Grid.of(rim.size(), i -> rim.at(i) > 0.1 && !before.differsAt(i, now) ? 255 : 0),
            target.video().size());
  }

  /** A small change amid steady pixels must not be taken for their rim. */
  private boolean differsAt(int pixel, Fixtures other) {
    return Math.max(
            Math.abs(darkest.at(pixel) - other.darkest.at(pixel)),
            Math.abs(brightest.at(pixel) - other.brightest.at(pixel)))
        > 3 * STEADY;
  }
}
