package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.events.Region;
import cdetect.imaging.Grid;
import cdetect.model.Box;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The default comparison. The dissimilarity proposes; DINOv2, if there is a candidate, confirms. A
 * region is judged against its own frame's level, because blur and lighting raise a whole frame.
 *
 * @param confirmer null to trust the dissimilarity alone
 */
public record TolerantComparator(
    MultiScale dissimilarity, @Nullable DinoMeasure confirmer, double threshold)
    implements FrameComparator {
  private static final int PIXELS_PER_CELL = 64;
  private static final int MAP_PIXELS = 320 * 180;

  /** The dissimilarity's share in the geometric mean with DINOv2's distance. */
  private static final double OWN_SHARE = 0.4;

  /**
   * About how much of a dissimilarity is left after confirmation. Unconfirmed maps are scaled by
   * it.
   */
  private static final double TYPICALLY_CONFIRMED = 0.7;

  /** The level is capped, so that a change that fills the view still stands above it. */
  private static final double HIGHEST_LEVEL = 0.4;

  /** A candidate rises above its frame's level by this share of the threshold. */
  private static final double CANDIDATE = 0.39;

  /** Bad registration raises a whole map, so it loses up to this share. */
  private static final double DOUBT = 0.3;

  /**
   * What was not compared is never drawn calmer than this, which is a little above an unchanged
   * place.
   */
  private static final double UNKNOWN = 0.13;

  private static final double SADDLE = 0.6;
  private static final double SKIRT = 0.55;

  @Override
  public Comparison compare(Pair pair, int frame, Resolution shown) {
    Resolution finest = dissimilarity.scales().get(dissimilarity.scales().size() - 1);
    Resolution grid = pair.size().withArea(Math.max(finest.area() / PIXELS_PER_CELL, 52 * 30), 1);
    Grid valid = pair.valid(grid);
    Grid proposed = dissimilarity.between(pair, grid);
    Confirmation confirmation =
        confirmer != null && proposed.times(valid).max() > CANDIDATE * threshold
            ? new Confirmation(
                confirmer, pair, finest.area() < 224 * 128 ? new Resolution(336, 192) : finest)
            : null;
    Grid cue = cue(proposed, confirmation);
    Grid salience = salience(cue, valid);

    Lighting lighting = new Lighting(pair, grid);
    Placement placement = new Placement(valid);
    List<Region> regions = new ArrayList<>();
    Grid changed = new Grid(grid);
    Grid support = new Grid(grid);
    for (Blob blob : Blob.find(salience, SKIRT * CANDIDATE * threshold, SADDLE, SKIRT)) {
      if (blob.peak() > CANDIDATE * threshold) {
        Box box = pair.projection().box(blob.cells(), grid, frame, shown);
        double bonus = lighting.bonus(blob) + placement.bonus(blob);
        Region region =
            confirmation == null
                ? new Region(box, Math.max(0, Math.min(1, 1.25 * blob.peak() + bonus)))
                : confirmation.assess(blob, salience, box, bonus);
        regions.add(region);
        for (int cell : blob.cells()) {
          changed.values()[cell] = region.score() > threshold ? 1 : 0;
          support.values()[cell] = (float) Math.max(0, region.score() - 0.25);
        }
      }
    }
    Resolution size = shown.withArea(MAP_PIXELS, 1);
    return new Comparison(
        map(pair, cue, support.blurred(2), size), pair.projection().values(changed, size), regions);
  }

  private static Grid cue(Grid proposed, @Nullable Confirmation confirmation) {
    if (confirmation == null) {
      return Grid.of(proposed.size(), cell -> TYPICALLY_CONFIRMED * proposed.at(cell));
    }
    Grid confirmed = confirmation.distances().resized(proposed.size());
    return Grid.of(
        proposed.size(),
        cell ->
            Math.pow(Math.max(0, proposed.at(cell)), OWN_SHARE)
                * Math.pow(confirmed.at(cell), 1 - OWN_SHARE));
  }

  private static Grid salience(Grid cue, Grid valid) {
    IntPredicate compared = cell -> valid.at(cell) > 0.6;
    Grid smooth = cue.blurred(0.6);
    double level = Math.min(HIGHEST_LEVEL, smooth.quantile(0.5, cue.cells().filter(compared)));
    return Grid.of(cue.size(), cell -> compared.test(cell) ? smooth.at(cell) - level : 0);
  }

  /**
   * The cue, raised around strong regions. It goes on over a border that the reference does not
   * show: a hint, from which no event comes.
   */
  private static Grid map(Pair pair, Grid cue, Grid support, Resolution size) {
    double trust = 1 - DOUBT * (1 - pair.confidence());
    Grid raised = Grid.of(cue.size(), cell -> (cue.at(cell) + support.at(cell)) * trust / 1.5);
    Grid onTarget = pair.projection().values(raised, size);
    Grid compared = pair.compared(size);
    return Grid.of(size, cell -> Math.max(onTarget.at(cell), UNKNOWN * (1 - compared.at(cell))))
        .times(pair.watched(size));
  }
}
