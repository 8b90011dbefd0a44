package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.events.Region;
import cdetect.imaging.Grid;
import cdetect.model.Box;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Vectors;
import java.util.Arrays;

/** DINOv2's opinion of one frame's candidates. */
final class Confirmation {
  private final Pair.Features features;
  private final CellMatcher.Distances loose;
  private final Grid unmatched;
  private final Grid distances;
  private final Resolution patches;

  Confirmation(DinoMeasure measure, Pair pair, Resolution scale) {
    features = measure.features(pair, scale);
    DinoMeasure.Matches matches = DinoMeasure.Matches.of(features);
    loose = matches.loose();
    unmatched = loose.worse();
    distances = matches.distances();
    patches = features.target().size();
  }

  Grid distances() {
    return distances;
  }

  /**
   * Scores a candidate by four signs: how far it rises above its frame; whether the place shows
   * another kind of thing now; whether nothing near it matches; and whether, in one of the
   * pictures, it is unlike everything around it, as an object is and a patch of light is not.
   */
  Region assess(Blob blob, Grid salience, Box box, double bonus) {
    Grid weights = new Grid(blob.grid());
    Arrays.stream(blob.cells())
        .forEach(cell -> weights.values()[cell] = salience.at(cell) * salience.at(cell));
    Grid onPatches = weights.resized(patches);
    int[] covered = onPatches.cells().filter(patch -> onPatches.at(patch) > 0).toArray();
    float[] now = pooled(features.target(), onPatches, covered);
    float[] before = pooled(features.reference(), onPatches, covered);
    double standsOutNow = 1 - surroundingLikeness(features.target(), now, onPatches, covered);
    double stoodOutBefore =
        1 - surroundingLikeness(features.reference(), before, onPatches, covered);
    double score =
        0.45 * blob.peak()
            + 0.24 * (1 - Vectors.dot(now, before))
            + 0.23 * mean(unmatched, onPatches)
            + 0.24 * Math.max(standsOutNow, stoodOutBefore)
            + bonus;
    float[] appearance = Arrays.copyOf(now, 2 * now.length);
    System.arraycopy(before, 0, appearance, now.length, now.length);
    double addedness =
        mean(loose.added(), onPatches)
            - mean(loose.removed(), onPatches)
            + standsOutNow
            - stoodOutBefore;
    return new Region(
        box, Math.max(0, Math.min(1, score)), Vectors.normalise(appearance), addedness / 2);
  }

  private static double mean(Grid values, Grid weights) {
    return values.times(weights).mean() / Math.max(1e-12, weights.mean());
  }

  private double surroundingLikeness(FeatureMap map, float[] region, Grid weights, int[] covered) {
    FeatureMap asMap = new FeatureMap(new Resolution(1, 1), region.length, region);
    return Arrays.stream(covered)
        .flatMap(patch -> Arrays.stream(patches.around(patch, 2)))
        .distinct()
        .filter(patch -> weights.at(patch) == 0)
        .mapToDouble(patch -> map.dot(patch, asMap, 0) / Math.sqrt(map.dot(patch, map, patch)))
        .max()
        .orElse(0);
  }

  private static float[] pooled(FeatureMap map, Grid weights, int[] covered) {
    float[] sum = new float[map.channels()];
    for (int patch : covered) {
      for (int c = 0; c < sum.length; c++) {
        sum[c] += weights.at(patch) * map.values()[patch * sum.length + c];
      }
    }
    return Vectors.normalise(sum);
  }
}
