package cdetect.model;

import java.util.List;

/**
 * One physical change.
 *
 * @param start when it is first seen, in seconds of the target
 * @param score from 0 to 1, on the scale of {@code --threshold}
 * @param bestFrame the frame that shows it best
 */
public record Event(
    int id, Kind kind, double start, double end, double score, int bestFrame, List<Box> boxes) {
  /** What happened, where that can be told. */
  public enum Kind {
    ADDED,
    REMOVED,
    CHANGED
  }

  public Event withId(int number) {
    return new Event(number, kind, start, end, score, bestFrame, boxes);
  }

  public Event withKind(Kind other) {
    return new Event(id, other, start, end, score, bestFrame, boxes);
  }

  public Box bestBox() {
    return boxes.stream().filter(box -> box.frame() == bestFrame).findFirst().orElseThrow();
  }

  public Event withOnlyItsBestBox() {
    return new Event(id, kind, start, end, score, bestFrame, List.of(bestBox()));
  }
}
