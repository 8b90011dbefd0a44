package cdetect.route.comparison;

import cdetect.events.Region;
import cdetect.imaging.Grid;
import cdetect.model.Box;
import cdetect.model.Resolution;
import java.util.List;
import java.util.stream.Stream;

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

  /** With each region's score multiplied by a factor. */
  public Comparison discounted(double factor) {
    return new Comparison(
        map, changed, compared, regions.stream().map(region -> region.discounted(factor)).toList());
  }

  /** What differs from this reference and from another too, wherever both show it. */
  public Comparison confirmedBy(Comparison other, Resolution shown) {
    Stream<Region> own =
        regions.stream()
            .map(region ->
                other.shows(region, shown)
                    ? region.discounted(Math.min(1, other.scoreAt(region.box()) / region.score()))
                    : region)
            .filter(region -> region.score() > 0);
    Stream<Region> beyond = other.regions.stream().filter(region -> !shows(region, shown));
    return new Comparison(
        least(map, other, other.map),
        least(changed, other, other.changed),
        Grid.of(map.size(), cell -> Math.max(compared.at(cell), other.compared.at(cell))),
        Stream.concat(own, beyond).toList());
  }

  private boolean shows(Region region, Resolution shown) {
    return compared.meanIn(region.box(), shown) >= 0.5;
  }

  private double scoreAt(Box box) {
    return regions.stream()
        .filter(region -> region.box().shareOfSmaller(box) > 0.3)
        .mapToDouble(Region::score)
        .max()
        .orElse(0);
  }

  private Grid least(Grid own, Comparison other, Grid others) {
    return Grid.of(
        own.size(),
        cell ->
            other.compared.at(cell) < 0.5
                ? own.at(cell)
                : compared.at(cell) < 0.5
                    ? others.at(cell)
                    : Math.min(own.at(cell), others.at(cell)));
  }
}
