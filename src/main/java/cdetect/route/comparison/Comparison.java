package cdetect.route.comparison;

import cdetect.events.Region;
import cdetect.imaging.Grid;
import java.util.List;

/**
 * What differs in one frame. The grids have one size, and cover the target frame.
 *
 * @param map from 0 to 1, on one scale for all frames; 0 where nothing was compared
 * @param changed 1 where a cell counts as changed, else 0
 * @param compared the share of each cell that was compared
 */
public record Comparison(Grid map, Grid changed, Grid compared, List<Region> regions) {
  /** A frame in which nothing counts as compared, whatever its map shows. */
  static Comparison notCompared(Grid map) {
    return new Comparison(map, new Grid(map.size()), new Grid(map.size()), List.of());
  }
}
