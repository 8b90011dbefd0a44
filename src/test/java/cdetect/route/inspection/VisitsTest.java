package cdetect.route.inspection;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Match;
import cdetect.model.Span;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.video.Extent;
import cdetect.video.FrameCache;
import cdetect.video.Timeline;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VisitsTest {
  private static Traversal pass(int keys, IntPredicate repeated) {
    double[] times = IntStream.range(0, keys).mapToDouble(i -> i / 2.0).toArray();
    Timeline timeline =
        new Timeline(
            new Extent(keys, new Span(0, keys / 2.0), true, List.of()),
            times,
            new long[0],
            new int[0]);
    List<KeyFrame> frames =
        IntStream.range(0, keys)
            .mapToObj(i -> new KeyFrame(i, times[i], new float[0], false, repeated.test(i)))
            .toList();
    return new Traversal(null, timeline, null, frames, FrameCache.EMPTY, null);
  }

  private static Visits visits(boolean referenceStands, int... places) {
    List<FrameResult> results =
        IntStream.range(0, places.length)
            .mapToObj(i -> new FrameResult(new Match(i, places[i]), 1, 1))
            .toList();
    return new Visits(
        pass(13, _ -> false),
        pass(places.length, i -> i > 0 && places[i] == places[i - 1]),
        results,
        (_, _) -> referenceStands);
  }

  private static List<Span> unvisited(Visits visits) {
    return new Span(0, 6.5).without(visits.passed());
  }

  @Test
  void aFastPatrolPassesEverything() {
    assertThat(unvisited(visits(false, 0, 3, 6, 9, 12))).isEmpty();
  }

  @Test
  void aLeapIsACutUnlessTheReferenceStoodThere() {
    assertThat(unvisited(visits(false, 0, 1, 2, 3, 4, 8, 9, 10, 11, 12)))
        .containsExactly(new Span(2.25, 3.75));
    assertThat(unvisited(visits(true, 0, 1, 2, 3, 4, 8, 9, 10, 11, 12))).isEmpty();
  }

  @Test
  void aRepeatedPictureIsFrozenOnlyIfTheRouteWentOn() {
    assertThat(visits(false, 0, 1, 2, 2, 2, 2, 6, 7, 8).frozen()).containsExactly(new Span(1, 3));
    assertThat(visits(false, 0, 1, 2, 2, 2, 2, 3, 4, 5).frozen()).isEmpty();
  }
}
