package cdetect.route.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.model.Match;
import cdetect.model.Span;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.video.Extent;
import cdetect.video.FrameCache;
import cdetect.video.Timeline;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class CheckpointSamplerTest {
  private static final int FPS = 30;
  private static final Traversal REFERENCE = pass(100, 4, List.of());

  private static Traversal pass(int seconds, int keysPerSecond, List<Span> damaged) {
    double[] times =
        IntStream.range(0, seconds * FPS).mapToDouble(frame -> (double) frame / FPS).toArray();
    Timeline timeline =
        new Timeline(
            new Extent(times.length, new Span(0, seconds), true, damaged),
            times,
            new long[0],
            new int[0]);
    List<KeyFrame> keys =
        IntStream.range(0, seconds * keysPerSecond)
            .map(key -> Math.round((float) key * FPS / keysPerSecond))
            .mapToObj(frame -> new KeyFrame(frame, times[frame], new float[0], false, false))
            .toList();
    return new Traversal(null, timeline, null, keys, FrameCache.EMPTY, null);
  }

  /** {@code place} gives the time in the reference, or NaN off the route. */
  private static Sampling arrange(Traversal target, DoubleUnaryOperator place) {
    double[] path = target.keys().stream().mapToDouble(KeyFrame::time).map(place).toArray();
    return new CheckpointSampler(REFERENCE, target, path)
        .arrange(
            IntStream.range(0, path.length)
                .mapToObj(key ->
                    new Match(
                        target.keys().get(key).number(),
                        Double.isNaN(path[key]) ? null : REFERENCE.soundFrameAt(path[key])))
                .toList());
  }

  @Property(seed = "1", tries = 200)
  void atAnySpeedTheFramesStayDenseAndMatched(
      @ForAll @DoubleRange(min = -2, max = 2.5) double speed,
      @ForAll @DoubleRange(min = 40, max = 41) double start) {
    Sampling alignment = arrange(pass(20, 2, List.of()), time -> start + speed * time);
    int[] frames = alignment.target().keyNumbers();
    assertThat(frames).startsWith(0).endsWith(585).hasSizeBetween(30, 68);
    assertThat(IntStream.range(1, frames.length).map(i -> frames[i] - frames[i - 1]))
        .allMatch(step -> step >= 9 && step <= 19);
    assertThat(alignment.matches().stream().mapToInt(Match::target).toArray()).isEqualTo(frames);
    assertThat(alignment.matches())
        .allSatisfy(match ->
            assertThat((double) match.reference())
                .isCloseTo(FPS * start + speed * match.target(), within(1.3)));
  }

  @Property(seed = "1", tries = 100)
  void nearTheReferencesSpeedNearlyEveryFrameMeetsACheckpoint(
      @ForAll @DoubleRange(min = 0.85, max = 1.5) double speed,
      @ForAll @DoubleRange(max = 1) double start) {
    List<Match> matches = arrange(pass(20, 2, List.of()), time -> start + speed * time).matches();
    assertThat(matches)
        .filteredOn(match -> match.reference() % 15 != 0)
        .hasSizeLessThanOrEqualTo(6);
  }

  @Test
  void keyFramesStayWhereTheRouteIsLeftOrJumps() {
    Sampling alignment =
        arrange(
            pass(20, 2, List.of()),
            time -> time >= 4 && time < 6 ? Double.NaN : time < 12 ? time + 0.2 : time + 30.2);
    assertThat(
            alignment.matches().stream()
                .filter(match -> match.target() >= 105 && match.target() <= 180))
        .containsExactly(
            new Match(105, 111),
            new Match(120, null),
            new Match(135, null),
            new Match(150, null),
            new Match(165, null),
            new Match(180, 186));
    assertThat(alignment.matches()).containsSequence(new Match(345, 351), new Match(360, 1266));
  }

  @Test
  void noKeyFrameIsMovedIntoDamage() {
    Traversal target = pass(20, 2, List.of(new Span(5.1, 5.45)));
    assertThat(arrange(target, time -> time + 0.2).matches())
        .noneMatch(match -> target.timeline().isDamaged(match.target()));
  }
}
