package cdetect.model;

import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Events of a fixed camera that are close in time, and that a person would review as one.
 *
 * @param events their numbers, in order of their start
 * @param clock the time of day of its start, if known
 */
public record Incident(
    int id, double start, double end, List<Integer> events, @Nullable OffsetDateTime clock) {
  public Incident(int id, double start, double end, List<Integer> events) {
    this(id, start, end, events, null);
  }

  public Incident at(@Nullable OffsetDateTime time) {
    return new Incident(id, start, end, events, time);
  }

  /** Joins the events that are less than some seconds apart. */
  public static List<Incident> of(List<Event> events, double gap) {
    List<Incident> incidents = new ArrayList<>();
    events.stream()
        .map(event -> new Incident(event.id(), event.start(), event.end(), List.of()))
        .sorted(Comparator.comparingDouble(Incident::start))
        .forEach(event -> {
          Incident open =
              !incidents.isEmpty() && event.start - incidents.getLast().end < gap
                  ? incidents.removeLast()
                  : new Incident(incidents.size() + 1, event.start, event.end, new ArrayList<>());
          open.events.add(event.id);
          incidents.add(
              new Incident(open.id, open.start, Math.max(open.end, event.end), open.events));
        });
    return incidents;
  }
}
