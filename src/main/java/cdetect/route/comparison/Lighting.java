package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.Arrays;
import org.opencv.core.Mat;

/**
 * A patch of sun only ever makes a place brighter than the scene around it. So a difference above
 * the frame's usual brightness speaks against a candidate, the more so if no part of it is darker.
 * One below it, such as an open door, speaks for it.
 */
final class Lighting {
  private final Grid darkening;
  private final Grid brightening;

  Lighting(Pair pair, Resolution grid) {
    Grid a = logBrightness(pair.reference(), grid);
    Grid b = logBrightness(pair.target(), grid);
    double usual = b.quantile(0.5, b.cells());
    darkening =
        Grid.of(
            grid,
            cell ->
                Math.min(Math.max(a.at(cell), b.at(cell)), usual)
                    - Math.min(a.at(cell), b.at(cell)));
    brightening =
        Grid.of(
            grid,
            cell ->
                Math.max(a.at(cell), b.at(cell))
                    - Math.max(Math.min(a.at(cell), b.at(cell)), usual));
  }

  private static Grid logBrightness(Mat picture, Resolution grid) {
    try (Mats mats = new Mats()) {
      Grid grey = Grid.of(mats.own(Pictures.grey(mats.own(Pictures.resized(picture, grid)))), 1);
      return Grid.of(grid, cell -> Math.log(grey.at(cell) + 22));
    }
  }

  /** What to add to a candidate's score. */
  double bonus(Blob blob) {
    double brighter = strength(brightening, blob, 0.8, 0.4);
    double partlyDarker = strength(darkening, blob, 0.8, 0.7);
    double mostlyDarker = strength(darkening, blob, 0.4, 0.5);
    return 0.05 * mostlyDarker * (1 - brighter) - brighter * (0.16 - 0.06 * partlyDarker);
  }

  private static double strength(Grid difference, Blob blob, double quantile, double full) {
    return Math.max(
        0, Math.min(1, difference.quantile(quantile, Arrays.stream(blob.cells())) / full));
  }
}
