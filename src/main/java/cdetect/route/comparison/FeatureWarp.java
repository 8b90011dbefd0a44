package cdetect.route.comparison;

import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.route.spatial.Projection;
import java.util.Arrays;
import org.opencv.core.Point;

/** Carries the target's features from one overlay to another, which spares the networks a pass. */
record FeatureWarp(Projection from, Projection to) {
  /**
   * Cells that the first overlay does not reach take {@code otherwise}'s features, as an overlay's
   * gaps take its pixels.
   */
  FeatureMap apply(FeatureMap map, FeatureMap otherwise) {
    Resolution grid = map.size();
    int channels = map.channels();
    float[] moved = otherwise.values().clone();
    for (int cell = 0; cell < grid.area(); cell++) {
      Point inTarget = to.centre(cell, grid);
      Point source = from.onOverlay(inTarget);
      if (isInside(inTarget) && isInside(source)) {
        double x = Math.clamp(source.x * grid.width() - 0.5, 0, grid.width() - 1);
        double y = Math.clamp(source.y * grid.height() - 0.5, 0, grid.height() - 1);
        Arrays.fill(moved, cell * channels, (cell + 1) * channels, 0);
        for (int row = (int) y; row <= Math.ceil(y); row++) {
          for (int column = (int) x; column <= Math.ceil(x); column++) {
            float weight = (float) ((1 - Math.abs(x - column)) * (1 - Math.abs(y - row)));
            add(
                map.values(),
                (row * grid.width() + column) * channels,
                weight,
                moved,
                cell * channels,
                channels);
          }
        }
      }
    }
    return new FeatureMap(grid, channels, moved);
  }

  private static boolean isInside(Point share) {
    return Math.min(share.x, share.y) >= 0 && Math.max(share.x, share.y) <= 1;
  }

  private static void add(
      float[] source, int at, float weight, float[] sums, int start, int count) {
    for (int c = 0; c < count; c++) {
      sums[start + c] += weight * source[at + c];
    }
  }
}
