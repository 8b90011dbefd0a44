package cdetect.evaluation;

import cdetect.imaging.Grid;
import cdetect.model.Match;
import cdetect.model.Resolution;
import cdetect.model.Words;
import cdetect.route.comparison.Fusion;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one clip's cells of Watanabe et al.'s Tables 2 to 7. Each is named {@code
 * table|row|column}.
 */
public final class TableScores {
  /**
   * One registered pair's dissimilarities, on the scoring grid.
   *
   * @param valid above a half where the pair could be compared
   * @param scales each method's maps by scale, coarsest first
   */
  public record Maps(Grid valid, Map<String, Map<Resolution, Grid>> scales) {}

  private final Truth truth;
  private final PixelGrid grid;
  private final Map<String, Double> cells = new LinkedHashMap<>();
  private final Map<String, Roc> areas = new LinkedHashMap<>();
  private final Map<String, Roc> ratios = new LinkedHashMap<>();
  private final Map<String, DoubleSummaryStatistics> shares = new LinkedHashMap<>();

  public TableScores(Truth truth) {
    this.truth = truth;
    this.grid = new PixelGrid(truth);
  }

  /** Table 2. */
  public void addAlignment(String aligner, List<Match> matches, int[] referenceKeys) {
    List<@Nullable Integer> known = truth.alignment();
    if (known != null) {
      Metrics.TemporalError error = AlignmentScores.temporalError(matches, known, referenceKeys);
      put("2||" + aligner + " exact", error.exact());
      put("2||" + aligner + " atMost1", error.atMost1());
      put("2||" + aligner + " atMost2", error.atMost2());
    }
  }

  private void put(String cell, @Nullable Double value) {
    if (value != null) {
      cells.put(cell, Words.round(value));
    }
  }

  /** The reference key frame that truly belongs to a target frame. */
  public Match trueMatch(int target, int[] referenceKeys) {
    Integer frame = truth.alignment() == null ? null : truth.alignment().get(target);
    return new Match(
        target,
        frame == null ? null : referenceKeys[AlignmentScores.nearest(referenceKeys, frame)]);
  }

  /** Tables 3 and 4, for a frame as the aligner matched it. */
  public void addEstimated(int frame, Maps maps) {
    maps.scales()
        .forEach((method, scales) -> {
          for (Fusion fusion : Fusion.values()) {
            addArea("3||" + method + " " + fusion, frame, fused(fusion, scales), maps);
          }
        });
    addInner("estimated", frame, maps);
  }

  /** Tables 4 to 7, for a frame with its true match. */
  public void addTrue(int frame, Maps maps) {
    addInner("true", frame, maps);
    maps.scales()
        .forEach((method, scales) -> {
          scales.forEach((scale, map) -> {
            addArea("5||" + method + " " + scale, frame, map, maps);
            addRatios("6|", method + " " + scale, frame, map, maps);
          });
          addRatios("7|", method, frame, fused(Fusion.LARGE, scales), maps);
        });
  }

  /** The paper fuses ZNCC's three coarsest scales. */
  private static Grid fused(Fusion fusion, Map<Resolution, Grid> scales) {
    return fusion.fuse(scales.values().stream().limit(3).toList(), PixelGrid.SIZE);
  }

  private void addInner(String alignment, int frame, Maps maps) {
    BitSet inside = grid.inside(frame);
    DoubleSummaryStatistics unchanged =
        shares.computeIfAbsent(
            "4||" + alignment + " non-change inner", _ -> new DoubleSummaryStatistics());
    DoubleSummaryStatistics changed =
        shares.computeIfAbsent(
            "4||" + alignment + " change inner", _ -> new DoubleSummaryStatistics());
    maps.valid()
        .cells()
        .forEach(cell ->
            (inside.get(cell) ? changed : unchanged).accept(Math.round(maps.valid().at(cell))));
    maps.scales()
        .forEach((method, scales) ->
            addArea("4||" + alignment + " " + method, frame, fused(Fusion.LARGE, scales), maps));
  }

  private void addArea(String cell, int frame, Grid map, Maps maps) {
    Roc roc = areas.computeIfAbsent(cell, _ -> new Roc());
    BitSet inside = grid.inside(frame);
    BitSet unscored = grid.unscored(frame);
    map.cells()
        .filter(i -> !unscored.get(i))
        .forEach(i -> roc.add(maps.valid().at(i) > 0.5 ? level(map.at(i)) : 0, inside.get(i)));
  }

  private void addRatios(String table, String column, int frame, Grid map, Maps maps) {
    BitSet changed = grid.inside(frame);
    List<String> labels =
        truth.knownChanges().stream()
            .map(change -> String.valueOf(change.label()).replace('|', '/'))
            .toList();
    for (String label : new LinkedHashSet<>(labels)) {
      Roc roc = ratios.computeIfAbsent(table + label + "|" + column, _ -> new Roc());
      BitSet object = grid.inside(frame, change -> labels.get(change).equals(label));
      map.cells()
          .filter(i -> maps.valid().at(i) > 0.5 && object.get(i) == changed.get(i))
          .forEach(i -> roc.add(level(map.at(i)), object.get(i)));
    }
  }

  private static int level(float dissimilarity) {
    return (int) Math.max(0, Math.min(65535, dissimilarity / 2 * 65535));
  }

  public Map<String, Double> cells(double keysPerSecond) {
    put("0||keysPerSecond", keysPerSecond);
    shares.forEach((cell, share) -> put(cell, share.getCount() == 0 ? null : share.getAverage()));
    areas.forEach((cell, roc) -> put(cell, Metrics.rate(roc.auc())));
    ratios.forEach((cell, roc) -> put(cell, Metrics.rate(roc.medianRatio())));
    return cells;
  }
}
