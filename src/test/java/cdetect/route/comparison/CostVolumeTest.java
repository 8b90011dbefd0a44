package cdetect.route.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CostVolumeTest {
  @Property(seed = "1", tries = 100)
  void theLeastCostIsThatOfASearchFromEitherSide(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 9) int width,
      @ForAll @IntRange(min = 1, max = 9) int height,
      @ForAll @IntRange(max = 3) int steps) {
    Random random = new Random(seed);
    Resolution size = new Resolution(width, height);
    Grid a = Grid.of(size, _ -> random.nextDouble());
    Grid b = Grid.of(size, _ -> random.nextDouble());
    CostVolume volume = new CostVolume(size, 3, (i, j) -> Math.abs(a.at(i) - b.at(j)));
    assertThat(volume.least(steps).values()).isEqualTo(search(a, b, steps));
    assertThat(volume.reversed().least(steps).values()).isEqualTo(search(b, a, steps));
  }

  private static float[] search(Grid from, Grid to, int steps) {
    return Grid.of(
            from.size(),
            cell ->
                Arrays.stream(from.size().around(cell, steps))
                    .mapToDouble(other -> Math.abs(from.at(cell) - to.at(other)))
                    .min()
                    .orElseThrow())
        .values();
  }

  @Test
  void poolingAveragesOverEachObjectAlone() {
    Resolution size = new Resolution(4, 1);
    CostVolume self = new CostVolume(size, 3, (i, j) -> i / 2 == j / 2 ? 0 : 1);
    assertThat(self.pooled(50, new Grid(size, new float[] {0, 2, 5, 7}))[0].values())
        .containsExactly(new float[] {1, 1, 6, 6}, within(1e-4f));
  }

  @Property(seed = "1", tries = 50)
  void fixedPointCosinesAreThoseOfTheFloats(@ForAll long seed) {
    Random random = new Random(seed);
    float[] values = Grid.of(new Resolution(384, 2), _ -> 30 * random.nextGaussian() + 9).values();
    FeatureMap map = new FeatureMap(new Resolution(2, 1), 384, values);
    UnitVectors units = new UnitVectors(map, new float[384], 0);
    double cosine = map.dot(0, map, 1) / Math.sqrt(map.dot(0, map, 0) * map.dot(1, map, 1));
    assertThat((double) units.distance(0, units, 1)).isCloseTo(1 - cosine, within(1e-3));
  }
}
