package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import java.util.Arrays;
import java.util.List;

/** How maps of several scales are weighted and added: equations 4 to 7 of Watanabe et al. */
public enum Fusion {
  /** Each map in proportion to its largest value. */
  MAX,
  EQUAL,
  /** As {@link #MAX}, but the coarsest map counts as if its largest value were 1. */
  LARGE;

  /** Fuses maps, coarsest first, on a grid of the given size. */
  public Grid fuse(List<Grid> maps, Resolution size) {
    double[] weights = new double[maps.size()];
    Arrays.setAll(weights, k -> this == EQUAL || (this == LARGE && k == 0) ? 1 : maps.get(k).max());
    double total = Math.max(Arrays.stream(weights).sum(), Double.MIN_NORMAL);
    Grid fused = new Grid(size);
    for (int k = 0; k < maps.size(); k++) {
      Grid map = maps.get(k).resizedToNearest(fused.size());
      for (int cell = 0; cell < fused.values().length; cell++) {
        fused.values()[cell] += (float) (weights[k] / total * map.at(cell));
      }
    }
    return fused;
  }
}
