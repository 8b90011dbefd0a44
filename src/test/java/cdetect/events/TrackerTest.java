package cdetect.events;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Grid;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TrackerTest {
  private final List<Event> events = new ArrayList<>();
  private final Tracker tracker =
      new Tracker(new Tracker.Rules(0.5, 0, 2), new Resolution(1000, 500), events::add);

  private static Region region(int frame, int x, double score, float... appearance) {
    return new Region(new Box(frame, x, 100, 80, 80), score, appearance, 0);
  }

  @Test
  void twoThingsThatCrossKeepTheirOwnEvents() {
    for (int i = 0; i < 10; i++) {
      tracker.add(
          i * 0.5, List.of(region(i, 100 + 50 * i, 0.8, 1, 0), region(i, 550 - 50 * i, 0.7, 0, 1)));
    }
    tracker.finish();
    assertThat(events).extracting(event -> event.boxes().get(9).x()).containsExactly(550, 100);
  }

  @Test
  void aShortGapIsBridgedAndALongOneEndsTheEventAtOnce() {
    for (int i = 0; i < 16; i++) {
      tracker.add(i * 0.5, i < 4 || i == 5 ? List.of(region(i, 100, 0.8)) : List.of());
    }
    assertThat(events)
        .singleElement()
        .extracting(Event::start, Event::end)
        .containsExactly(0.0, 2.5);
  }

  @Test
  void aThingInSuccessiveFramesOfATimeLapseIsOneEvent() {
    for (int i = 0; i < 6; i++) {
      tracker.add(60 * i, i == 3 ? List.of() : List.of(region(i, 100, 0.8)));
    }
    tracker.finish();
    assertThat(events).extracting(Event::start).containsExactly(0.0, 240.0);
  }

  @Test
  void oneStrongViewIsAnEventAndSoAreSeveralWeakerOnes() {
    tracker.add(0, List.of(region(0, 100, 0.45), region(0, 450, 0.45), region(0, 800, 0.6)));
    tracker.add(1, List.of(region(1, 100, 0.45)));
    tracker.finish();
    assertThat(events).extracting(event -> event.boxes().get(0).x()).containsExactly(100, 800);
  }

  @Property(seed = "1", tries = 200)
  void aFurtherViewNeverLowersAScore(
      @ForAll @Size(min = 1, max = 20) List<@DoubleRange(min = 0.01, max = 1) Double> views,
      @ForAll @DoubleRange(min = 0.01, max = 1) double further,
      @ForAll @IntRange(max = 20) int position) {
    List<Double> more = new ArrayList<>(views);
    more.add(Math.min(position, views.size()), further);
    assertThat(score(more, 0.5)).isGreaterThanOrEqualTo(score(views, 0.5));
    assertThat(score(views, 0.5)).isBetween(Collections.max(views) - 1e-4, 1.0);
    assertThat(score(views, 0.04)).as("at another frame rate").isEqualTo(score(views, 0.5));
  }

  private static double score(List<Double> views, double step) {
    List<Event> found = new ArrayList<>();
    Tracker tracker = new Tracker(new Tracker.Rules(0, 0, 2), new Resolution(999, 500), found::add);
    for (int i = 0; i < views.size(); i++) {
      tracker.add(i * step, List.of(region(i, 100, views.get(i))));
    }
    tracker.finish();
    assertThat(found).hasSize(1);
    return found.getFirst().score();
  }

  @Test
  void aThingThatShowsAsTwoRegionsForOneFrameIsOneEvent() {
    tracker.add(0, List.of(region(0, 100, 0.8)));
    tracker.add(1, List.of(region(1, 100, 0.8), region(1, 180, 0.8)));
    tracker.add(2, List.of(region(2, 240, 0.8)));
    tracker.finish();
    assertThat(events).hasSize(1);
    assertThat(events.getFirst().boxes()).extracting(Box::frame).containsExactly(0, 1, 2);
  }

  @Test
  void anEndlessEventKeepsABoundedNumberOfBoxes() {
    for (int i = 0; i < 20_000; i++) {
      tracker.add(i, List.of(region(i, 100, 0.8)));
    }
    tracker.finish();
    assertThat(events.get(0).boxes()).hasSizeBetween(1000, 2000);
    assertThat(events.get(0).end()).isEqualTo(19_999);
  }

  @Property(seed = "1")
  void blobsShareOutTheCellsAboveTheFloor(
      @ForAll long seed, @ForAll @DoubleRange(max = 1) double saddle) {
    Random random = new Random(seed);
    Grid map = Grid.of(new Resolution(9, 7), cell -> random.nextDouble());
    assertThat(
            Blob.find(map, 0.5, saddle, 0).stream()
                .flatMapToInt(blob -> Arrays.stream(blob.cells()))
                .sorted()
                .toArray())
        .isEqualTo(map.cells().filter(cell -> map.at(cell) > 0.5).toArray());
  }

  @Test
  void aSpeckOfALowHillDoesNotStretchTheBoxOfAHighOne() {
    float[] row = {0.9f, 1, 0.9f, 0.9f, 0.8f, 0.8f, 0.4f, 0.4f, 0.4f, 0.6f};
    assertThat(Blob.find(new Grid(new Resolution(10, 1), row), 0.1, 0.6, 0.55))
        .singleElement()
        .satisfies(blob -> assertThat(blob.cells()).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5));
  }
}
