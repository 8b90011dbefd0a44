package cdetect.model;

import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One physical change. What is null is not known, or does not apply.
 *
 * @param start when it is first seen, in seconds of the target
 * @param score from 0 to 1, on the scale of {@code --threshold}
 * @param bestFrame the frame that shows it best
 * @param firstSeen the recording's clock, or else the time of the run that first saw it
 * @param origin for an event of an earlier patrol, whose times and boxes it keeps
 */
public record Event(
    int id,
    Kind kind,
    double start,
    double end,
    double score,
    int bestFrame,
    @Nullable Status status,
    @Nullable OffsetDateTime firstSeen,
    @Nullable Origin origin,
    List<Box> boxes) {
  /** What happened, where that can be told. */
  public enum Kind {
    ADDED,
    REMOVED,
    CHANGED
  }

  /** Whether an earlier patrol had it, or a person has accepted it. */
  public enum Status {
    NEW,
    KNOWN,
    ACCEPTED
  }

  /**
   * What an event is recognised by on a later patrol.
   *
   * @param picture its best frame, relative to the file that holds this
   * @param referenceTimes where along that reference the frames of its boxes lie
   */
  public record Origin(
      String picture,
      int width,
      int height,
      String referenceSha256,
      Map<Integer, Double> referenceTimes) {
    public Origin {
      Stream.of(picture, referenceSha256, referenceTimes).forEach(Objects::requireNonNull);
    }

    public Resolution size() {
      return new Resolution(width, height);
    }

    public Origin withPicture(String file) {
      return new Origin(file, width, height, referenceSha256, referenceTimes);
    }

    /** With only what one box needs. */
    public Origin of(Box box) {
      Double time = referenceTimes.get(box.frame());
      return new Origin(
          picture,
          width,
          height,
          referenceSha256,
          time == null ? Map.of() : Map.of(box.frame(), time));
    }
  }

  /** An event's parts that later stages fill in. */
  public static final class Draft {
    public int id;
    public Kind kind = Kind.CHANGED;
    public @Nullable Status status;
    public @Nullable OffsetDateTime firstSeen;
    public @Nullable Origin origin;
    public List<Box> boxes = List.of();
  }

  public Event(
      int id, Kind kind, double start, double end, double score, int bestFrame, List<Box> boxes) {
    this(id, kind, start, end, score, bestFrame, null, null, null, boxes);
  }

  /** Returns a changed copy. */
  public Event edit(Consumer<Draft> change) {
    Draft draft = new Draft();
    draft.id = id;
    draft.kind = kind;
    draft.status = status;
    draft.firstSeen = firstSeen;
    draft.origin = origin;
    draft.boxes = boxes;
    change.accept(draft);
    return new Event(
        draft.id,
        draft.kind,
        start,
        end,
        score,
        bestFrame,
        draft.status,
        draft.firstSeen,
        draft.origin,
        draft.boxes);
  }

  public Event withId(int number) {
    return edit(draft -> draft.id = number);
  }

  public Box bestBox() {
    return boxes.stream().filter(box -> box.frame() == bestFrame).findFirst().orElseThrow();
  }

  public Event withOnlyItsBestBox() {
    return edit(draft -> draft.boxes = List.of(bestBox()));
  }
}
