package cdetect.model;

import java.util.Collection;
import java.util.List;

/** A stretch of one video about which the run can say nothing, and why. */
public record Uninspected(Role video, double start, double end, Reason reason) {
  /** Which of the inputs. */
  public enum Role {
    TARGET,
    REFERENCE
  }

  /** Why a stretch was not inspected. */
  public enum Reason {
    OFF_ROUTE,
    NOT_VISITED,
    UNREGISTERED,
    OBSCURED,
    DAMAGED,
    LEARNING
  }

  /** Returns one stretch for each run of touching spans. */
  public static List<Uninspected> of(Role video, Collection<Span> spans, Reason reason) {
    return Span.union(spans).stream()
        .map(span ->
            new Uninspected(video, Words.round(span.start()), Words.round(span.end()), reason))
        .toList();
  }
}
