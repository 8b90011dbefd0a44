package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.events.Region;
import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The paper's comparison: the map is half the fused dissimilarity, and the mask is that,
 * thresholded.
 *
 * @param confirming finds the regions instead of the mask; null for the paper's method alone
 */
public record LiteralComparator(
    MultiScale dissimilarity, double threshold, @Nullable FrameComparator confirming)
    implements FrameComparator {
  private static final int MOST_MAP_PIXELS = 1280 * 720;
  private static final int REGION_CELLS = 64 * 36;

  @Override
  public Comparison compare(Pair pair, List<Neighbour> neighbours, int frame, Resolution shown) {
    Resolution size = pair.size().atMost(MOST_MAP_PIXELS);
    Grid compared = pair.compared(size);
    Grid fused = pair.projection().values(dissimilarity.between(pair, size), size);
    Grid map = Grid.of(size, cell -> fused.at(cell) * compared.at(cell) / 2);
    List<Region> regions =
        confirming != null
            ? confirming.compare(pair, List.of(), frame, shown).regions()
            : Blob.find(map.resizedToNearest(size.atMost(REGION_CELLS)), threshold, 0, 0).stream()
                .map(blob -> new Region(blob.box(frame, shown), blob.peak()))
                .toList();
    return new Comparison(
        map, Grid.of(size, cell -> map.at(cell) > threshold ? 1 : 0), compared, regions);
  }

  /** The paper gives a map for every pair. */
  @Override
  public Comparison unregistered(Pair pair, Resolution shown) {
    return Comparison.notCompared(compare(pair, List.of(), 0, shown).map());
  }

  @Override
  public boolean usesNeighbours() {
    return false;
  }
}
