package cdetect.report;

import static java.util.Objects.requireNonNullElse;

import cdetect.model.Event;
import cdetect.model.Uninspected;
import cdetect.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One video's part of the page's timeline.
 *
 * @param rows events that overlap go on separate rows; the first also has the uninspected stretches
 */
record TimelineLane(String title, String end, List<List<Mark>> rows) {
  private static final int MOST_ROWS = 4;

  /** The share of a phone's timeline that a mark takes at least. */
  private static final double FINGER = 0.1;

  /** An event that links to its card, or else a stretch with a CSS class. */
  record Mark(@Nullable Integer event, String look, String place, String label) {}

  static TimelineLane of(
      String title, double duration, List<Event> events, List<Uninspected> gaps) {
    List<List<Mark>> rows = new ArrayList<>(List.of(new ArrayList<>()));
    gaps.forEach(gap ->
        rows.get(0)
            .add(
                new Mark(
                    null,
                    "gap",
                    place(gap.start(), gap.end(), duration),
                    Words.stretch(gap.start(), gap.end()) + ": " + gap.sentence())));
    double[] freeFrom = new double[MOST_ROWS];
    for (Event event : events) {
      int row =
          IntStream.range(0, MOST_ROWS)
              .filter(i -> freeFrom[i] <= event.start())
              .findFirst()
              .orElse(MOST_ROWS - 1);
      freeFrom[row] = Math.max(event.end(), event.start() + duration * FINGER) + duration / 200;
      if (row == rows.size()) {
        rows.add(
            new ArrayList<>(rows.get(0).stream().filter(mark -> mark.event() == null).toList()));
      }
      rows.get(row)
          .add(
              new Mark(
                  event.id(),
                  Words.of(requireNonNullElse(event.status(), Event.Status.NEW)),
                  place(event.start(), event.end(), duration),
                  "Change " + event.id() + ", " + Words.stretch(event.start(), event.end())));
    }
    return new TimelineLane(title, Words.clock(duration), rows);
  }

  private static String place(double start, double end, double duration) {
    return "--at:"
        + Pages.percent(start, duration)
        + ";width:"
        + Pages.percent(end - start, duration);
  }
}
