package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.events.Region;
import cdetect.imaging.Grid;
import cdetect.model.Box;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/** DINOv2's opinion of one frame's candidates. */
final class Confirmation {
  /** A patch with less of the reference than this is mostly filling, which proves nothing. */
  private static final double SHOWN = 0.7;

  private final Pair.Features features;
  private final CellMatcher matcher;
  private final Grid distances;
  private final Resolution patches;
  private final int[] shown;

  Confirmation(DinoMeasure measure, Pair pair, Resolution scale) {
    features = measure.features(pair, scale);
    matcher = new CellMatcher(features, 0);
    distances = measure.between(pair, scale);
    patches = features.target().size();
    Grid valid = pair.valid(patches);
    shown = valid.cells().filter(patch -> valid.at(patch) > SHOWN).toArray();
  }

  Grid distances() {
    return distances;
  }

  /**
   * For each wanted patch of the target, how unlike it is to anything at all in the reference
   * frame.
   */
  Grid novelty(Grid wanted) {
    Grid where = wanted.resized(patches);
    return Grid.of(patches, patch -> where.at(patch) > 0 ? novelty(patch, true) : 0)
        .resized(wanted.size());
  }

  private double novelty(int patch, boolean inTarget) {
    return Arrays.stream(shown)
        .mapToDouble(
            other -> inTarget ? matcher.distance(patch, other) : matcher.distance(other, patch))
        .min()
        .orElse(0);
  }

  /**
   * Scores a candidate by three signs: how far it rises above its frame; whether the place shows
   * another kind of thing now; and whether what one picture has there occurs nowhere in the other.
   */
  Region assess(Blob blob, Grid salience, Box box, double lighting) {
    Grid weights = new Grid(blob.grid());
    Arrays.stream(blob.cells())
        .forEach(cell -> weights.values()[cell] = salience.at(cell) * salience.at(cell));
    Grid onPatches = weights.resized(patches);
    int[] covered = onPatches.cells().filter(patch -> onPatches.at(patch) > 0).toArray();
    float[] now = pooled(features.target(), onPatches, covered);
    float[] before = pooled(features.reference(), onPatches, covered);
    double added = meanNovelty(covered, onPatches, true);
    double removed = meanNovelty(covered, onPatches, false);
    double score =
        0.45 * blob.peak()
            + 0.35 * (1 - Vectors.dot(now, before))
            + 0.2 * Math.max(added, removed)
            + lighting;
    float[] appearance = Arrays.copyOf(now, 2 * now.length);
    System.arraycopy(before, 0, appearance, now.length, now.length);
    double standsOut =
        surroundingLikeness(features.reference(), before, onPatches, covered)
            - surroundingLikeness(features.target(), now, onPatches, covered);
    return new Region(
        box,
        Math.max(0, Math.min(1, score)),
        Vectors.normalise(appearance),
        (added - removed + standsOut) / 2);
  }

  private double meanNovelty(int[] covered, Grid weights, boolean inTarget) {
    int stride = 1 + covered.length / 24; // A large region is told as well by some of its patches.
    int[] some =
        IntStream.range(0, covered.length)
            .filter(i -> i % stride == 0)
            .map(i -> covered[i])
            .toArray();
    return Arrays.stream(some)
            .mapToDouble(patch -> weights.at(patch) * novelty(patch, inTarget))
            .sum()
        / Math.max(1e-9, Arrays.stream(some).mapToDouble(weights::at).sum());
  }

  /** Where an object has gone, what is left looks like its surroundings. */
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
