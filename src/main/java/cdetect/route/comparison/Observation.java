package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Vectors;
import cdetect.route.spatial.Projection;
import java.util.Arrays;

/**
 * What one head makes of one pair.
 *
 * @param features the deepest, by which a region is known again in other frames
 * @param projection the way from their cells to the target frame's
 */
record Observation(Evidence evidence, Pair.Features features, Projection projection) {
  /** The mean features under a region, now and before, as one vector of length 1. */
  float[] appearance(Blob blob) {
    Resolution patches = features.target().size();
    Grid x = projection.values(Grid.of(patches, patch -> patch % patches.width()), blob.grid());
    Grid y =
        projection.values(
            Grid.of(patches, patch -> Math.floorDiv(patch, patches.width())), blob.grid());
    Grid weights = new Grid(patches);
    for (int cell : blob.cells()) {
      weights.values()[Math.round(y.at(cell)) * patches.width() + Math.round(x.at(cell))]++;
    }
    float[] now = pooled(features.target(), weights);
    float[] both = Arrays.copyOf(now, 2 * now.length);
    System.arraycopy(pooled(features.reference(), weights), 0, both, now.length, now.length);
    return Vectors.normalise(both);
  }

  private static float[] pooled(FeatureMap map, Grid weights) {
    float[] sum = new float[map.channels()];
    for (int patch : weights.cells().filter(cell -> weights.at(cell) > 0).toArray()) {
      for (int c = 0; c < sum.length; c++) {
        sum[c] += weights.at(patch) * map.values()[patch * sum.length + c];
      }
    }
    return Vectors.normalise(sum);
  }
}
