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
 * @param clock the time of day of its start
 * @param place where the camera was at its best frame
 * @param picture relative to the result's folder, as {@code clip} is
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
    @Nullable OffsetDateTime clock,
    @Nullable Place place,
    @Nullable Source source,
    @Nullable String picture,
    @Nullable String clip,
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

  /** A name along the route, and degrees of WGS 84. */
  public record Place(@Nullable String name, @Nullable Double lat, @Nullable Double lon) {
    String inWords() {
      return name != null ? name : lat + ", " + lon;
    }
  }

  /** The file that holds an event's start, in a recording of several, and the seconds into it. */
  public record Source(String file, double time) {}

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
    public @Nullable OffsetDateTime clock;
    public @Nullable Place place;
    public @Nullable Source source;
    public @Nullable String picture;
    public @Nullable String clip;
    public @Nullable Origin origin;
    public List<Box> boxes = List.of();
  }

  public Event(
      int id, Kind kind, double start, double end, double score, int bestFrame, List<Box> boxes) {
    this(
        id, kind, start, end, score, bestFrame, null, null, null, null, null, null, null, null,
        boxes);
  }

  /** Returns a changed copy. */
  public Event edit(Consumer<Draft> change) {
    Draft draft = new Draft();
    draft.id = id;
    draft.kind = kind;
    draft.status = status;
    draft.firstSeen = firstSeen;
    draft.clock = clock;
    draft.place = place;
    draft.source = source;
    draft.picture = picture;
    draft.clip = clip;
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
        draft.clock,
        draft.place,
        draft.source,
        draft.picture,
        draft.clip,
        draft.origin,
        draft.boxes);
  }

  public Event withId(int number) {
    return edit(draft -> draft.id = number);
  }

  /** When, where and in which file, as far as those are known; null if none is. */
  public @Nullable String context() {
    return Stream.of(
            clock == null ? "" : Words.date(clock),
            place == null ? "" : place.inWords(),
            source == null ? "" : source.file() + " at " + Words.clock(source.time()))
        .filter(part -> !part.isEmpty())
        .reduce((first, next) -> first + " · " + next)
        .orElse(null);
  }

  public Box bestBox() {
    return boxes.stream().filter(box -> box.frame() == bestFrame).findFirst().orElseThrow();
  }

  public Event withOnlyItsBestBox() {
    return edit(draft -> draft.boxes = List.of(bestBox()));
  }
}
