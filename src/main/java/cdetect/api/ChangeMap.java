package cdetect.api;

import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.route.comparison.Comparison;

/**
 * What differs in one frame, on a grid that covers it, row by row.
 *
 * @param frameSize as a player shows the frame
 * @param scores from 0 to 1, and 0 where nothing was compared; empty for a fixed camera
 * @param mask 255 changed, 0 unchanged, 128 not compared
 */
public record ChangeMap(
    int frame, Resolution frameSize, Resolution grid, float[] scores, byte[] mask) {
  static ChangeMap of(int frame, Resolution frameSize, Comparison comparison) {
    byte[] mask = new byte[comparison.map().size().area()];
    for (int cell = 0; cell < mask.length; cell++) {
      boolean compared = comparison.compared().at(cell) >= 0.5;
      mask[cell] =
          (byte)
              (!compared
                  ? Report.Frame.NOT_COMPARED
                  : comparison.changed().at(cell) > 0.5 ? 255 : 0);
    }
    return new ChangeMap(
        frame, frameSize, comparison.map().size(), comparison.map().values(), mask);
  }
}
