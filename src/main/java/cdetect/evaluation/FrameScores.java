package cdetect.evaluation;

import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Rates over frames, as the VDAO benchmark has them. At frame level a detection anywhere counts. At
 * object level it must touch a true box, and one that touches none is a false positive in any
 * frame.
 */
final class FrameScores {
  private FrameScores() {}

  static void addTo(Figures figures, List<Report.Frame> frames, List<Event> events, Truth truth) {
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
    add(
        figures,
        "frame",
        share(positive, detected, box -> true),
        share(negative, detected, box -> true));
    add(
        figures,
        "object",
        share(positive, detected, touches),
        share(all, detected, touches.negate()));
  }

  private static OptionalDouble share(
      List<Integer> frames, Map<Integer, List<Box>> detected, Predicate<Box> counts) {
    return frames.stream()
        .mapToDouble(
            frame -> detected.getOrDefault(frame, List.of()).stream().anyMatch(counts) ? 1 : 0)
        .average();
  }

  private static void add(
      Figures figures, String level, OptionalDouble truePositives, OptionalDouble falsePositives) {
    figures.rate(level + "Tpr", truePositives);
    figures.rate(level + "Fpr", falsePositives);
    if (truePositives.isPresent() && falsePositives.isPresent()) {
      figures.rate(
          level + "Distance",
          Math.hypot(1 - truePositives.getAsDouble(), falsePositives.getAsDouble()));
    }
  }
}
