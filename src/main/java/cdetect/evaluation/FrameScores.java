package cdetect.evaluation;

import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Words;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rates over frames, as the VDAO benchmark has them. At frame level a detection anywhere counts. At
 * object level it must touch a true box, and one that touches none is a false positive in any
 * frame.
 */
final class FrameScores {
  private FrameScores() {}

  static Metrics.Frames of(List<Report.Frame> frames, List<Event> events, Truth truth) {
    Map<Integer, List<Truth.Labelled>> labelled = truth.boxesByFrame();
    Map<Integer, List<Box>> detected =
        events.stream()
            .flatMap(event -> event.boxes().stream())
            .collect(Collectors.groupingBy(Box::frame));
    Predicate<Box> touches =
        box ->
            labelled.getOrDefault(box.frame(), List.of()).stream()
                .anyMatch(other -> other.box().overlap(box) > 0);
    List<Integer> all = frames.stream().map(Report.Frame::target).toList();
    Predicate<Integer> demanded =
        frame ->
            labelled.getOrDefault(frame, List.of()).stream()
                .anyMatch(box -> truth.demands(box.change()));
    List<Integer> positive = all.stream().filter(demanded).toList();
    List<Integer> negative = all.stream().filter(frame -> !labelled.containsKey(frame)).toList();
    OptionalDouble frameHits = share(positive, detected, _ -> true);
    OptionalDouble frameAlarms = share(negative, detected, _ -> true);
    OptionalDouble hits = share(positive, detected, touches);
    OptionalDouble alarms = share(all, detected, touches.negate());
    return new Metrics.Frames(
        Metrics.rate(frameHits),
        Metrics.rate(frameAlarms),
        distance(frameHits, frameAlarms),
        Metrics.rate(hits),
        Metrics.rate(alarms),
        distance(hits, alarms));
  }

  private static OptionalDouble share(
      List<Integer> frames, Map<Integer, List<Box>> detected, Predicate<Box> counts) {
    return frames.stream()
        .mapToDouble(
            frame -> detected.getOrDefault(frame, List.of()).stream().anyMatch(counts) ? 1 : 0)
        .average();
  }

  private static @Nullable Double distance(OptionalDouble hits, OptionalDouble alarms) {
    return hits.isEmpty() || alarms.isEmpty()
        ? null
        : Words.round(Math.hypot(1 - hits.getAsDouble(), alarms.getAsDouble()));
  }
}
