package cdetect.evaluation;

import cdetect.model.Box;
import cdetect.model.Event;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Which events find which true changes. */
final class EventScores {
  static final double HIT_OVERLAP = 0.15;

  /** A change that leaves the view for longer than this may have an event per sighting. */
  private static final double SIGHTING_GAP_SECONDS = 2;

  private final Truth truth;
  private final int events;
  private final int[] finds;

  EventScores(List<Event> events, Truth truth) {
    this.truth = truth;
    this.events = events.size();
    this.finds = new int[truth.knownChanges().size()];
    Map<Integer, List<Truth.Labelled>> labelled = truth.boxesByFrame();
    for (Event event : events) {
      Map<Integer, Integer> hits = new LinkedHashMap<>();
      for (Box box : event.boxes()) {
        labelled.getOrDefault(box.frame(), List.of()).stream()
            .filter(other -> other.box().overlap(box) >= HIT_OVERLAP)
            .forEach(other -> hits.merge(other.change(), 1, Integer::sum));
      }
      hits.entrySet().stream()
          .filter(hit -> 2 * hit.getValue() >= event.boxes().size())
          .max(
              Comparator.<Map.Entry<Integer, Integer>, Boolean>comparing(
                      hit -> truth.demands(hit.getKey()))
                  .thenComparing(Map.Entry::getValue)
                  .thenComparing(hit -> finds[hit.getKey()] == 0))
          .ifPresent(best -> finds[best.getKey()]++);
    }
  }

  Metrics.Events metrics() {
    int changes = (int) demanded().count();
    return new Metrics.Events(
        changes,
        changes - missed().size(),
        events - Arrays.stream(finds).sum(),
        demanded()
            .map(change -> Math.max(0, finds[change] - sightings(truth.knownChanges().get(change))))
            .sum());
  }

  private IntStream demanded() {
    return IntStream.range(0, finds.length).filter(truth::demands);
  }

  List<Truth.Change> missed() {
    return demanded()
        .filter(change -> finds[change] == 0)
        .mapToObj(truth.knownChanges()::get)
        .toList();
  }

  private int sightings(Truth.Change change) {
    int[] frames = change.boxes().stream().mapToInt(Box::frame).sorted().toArray();
    return 1
        + (int)
            IntStream.range(1, frames.length)
                .filter(i -> frames[i] - frames[i - 1] > SIGHTING_GAP_SECONDS * truth.fps())
                .count();
  }
}
