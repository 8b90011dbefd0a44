package cdetect.route.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.video.FrameCache;
import cdetect.work.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemporalTest {
  @Property(seed = "1", tries = 15)
  void thePathFollowsAnySpeedAndAJump(
      @ForAll int seed, @ForAll @DoubleRange(min = -1, max = 2) double speed) {
    Walks walks = new Walks(seed);
    DoubleUnaryOperator place = time -> (time < 10 ? 20 : 60) + speed * time;
    List<KeyFrame> reference = walks.keys(550, 5, time -> time, 0);
    List<KeyFrame> target = walks.keys(40, 2, place, 1);
    int[] path = new ViterbiSearch(reference, target, new Similarities(reference, target)).run();
    assertThat(target)
        .allSatisfy(key ->
            assertThat(reference.get(path[key.number()]).time())
                .isCloseTo(place.applyAsDouble(key.time()), within(1.0)));
  }

  @Property(seed = "1", tries = 50)
  void smoothingDropsAWrongFix(
      @ForAll @IntRange(min = 2, max = 27) int wrong,
      @ForAll @DoubleRange(min = 0.6, max = 1.5) double error) {
    double[] times = IntStream.range(0, 30).mapToDouble(i -> i * 0.5).toArray();
    PositionEstimate[] estimates =
        IntStream.range(0, 30)
            .mapToObj(i -> new PositionEstimate(times[i] + (i == wrong ? error : 0), 0.02, 50))
            .toArray(PositionEstimate[]::new);
    assertThat(
            Smoother.smooth(
                times, Arrays.stream(times).map(time -> time + 0.3).toArray(), estimates))
        .containsExactly(times, within(0.05));
  }

  @Property(seed = "1")
  void leastSquaresRecoversAnExactSolution(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int band) {
    Random random = new Random(seed);
    double[] truth = random.doubles(6).toArray();
    LeastSquares problem = new LeastSquares(6, band);
    for (int i = 0; i < 60; i++) {
      int first = i % (7 - band);
      double[] row = random.doubles(band, -1, 1).toArray();
      problem.add(first, row, LeastSquares.dot(row, Arrays.copyOfRange(truth, first, 6)), 1);
    }
    assertThat(problem.solve()).containsExactly(truth, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({"7,0", "2,1"})
  void theGreedyWindowSaysWhenItFallsBehind(int front, int warnings) {
    Walks walks = new Walks(1);
    Alignment alignment =
        new GreedyAligner(0, front)
            .align(
                new Traversal(
                    null, null, null, walks.keys(100, 10, time -> time, 0), FrameCache.EMPTY, null),
                new Traversal(
                    null,
                    null,
                    null,
                    walks.keys(20, 10, time -> 3 * time, 0),
                    FrameCache.EMPTY,
                    null),
                Progress.SILENT);
    assertThat(alignment.warnings())
        .hasSize(warnings)
        .allMatch(warning -> warning.contains("--similarity"));
    assertThat(alignment.matches().get(19).reference() == 57).isEqualTo(warnings == 0);
  }
}
