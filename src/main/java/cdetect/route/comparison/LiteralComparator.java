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
  public Comparison compare(Pair pair, int frame, Resolution shown) {
    Grid valid = pair.valid(pair.size().atMost(MOST_MAP_PIXELS));
    Grid fused = dissimilarity.between(pair, valid.size());
    Grid map = Grid.of(valid.size(), cell -> fused.at(cell) * valid.at(cell) / 2);
    List<Region> regions =
        confirming != null
            ? confirming.compare(pair, frame, shown).regions()
            : Blob.find(map.resizedToNearest(map.size().atMost(REGION_CELLS)), threshold, 0, 0)
                .stream()
                .map(blob -> new Region(blob.box(frame, shown), blob.peak()))
                .toList();
    return new Comparison(
        map, Grid.of(map.size(), cell -> map.at(cell) > threshold ? 1 : 0), regions);
  }
}
