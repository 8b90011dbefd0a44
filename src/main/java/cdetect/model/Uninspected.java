package cdetect.model;

import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one video about which the run can say nothing, and why.
 *
 * @param share of the picture, on average; null for all of it
 * @param clock the time of day of its start, if known
 */
public record Uninspected(
    Role video,
    double start,
    double end,
    Reason reason,
    @Nullable Double share,
    @Nullable OffsetDateTime clock) {
  public Uninspected(Role video, double start, double end, Reason reason, @Nullable Double share) {
    this(video, start, end, reason, share, null);
  }

  public Uninspected at(@Nullable OffsetDateTime time) {
    return new Uninspected(video, start, end, reason, share, time);
  }

  /** Which of the inputs. */
  public enum Role {
    TARGET,
    REFERENCE
  }

  /** Why a stretch was not inspected. A cause comes before what may follow from it. */
  public enum Reason {
    DAMAGED("The file could not be decoded here."),
    NOT_RECORDED("The recording has no frames here."),
    OBSCURED("The lens was covered or blinded, or the picture was blank."),
    FROZEN("The recording repeats one picture."),
    TURNED("The camera had been turned away from its view."),
    OFF_ROUTE("No place in the reference looks like this."),
    UNREGISTERED("The place is known, but the two pictures could not be laid over each other."),
    LEARNING("The background was still being learnt."),
    NOT_SAMPLED("No frame from here was compared."),
    NOT_VISITED("The patrol did not pass this part of the route."),
    OUT_OF_VIEW("Part of the picture is not shown by the other video.");

    private final String sentence;

    Reason(String sentence) {
      this.sentence = sentence;
    }
  }

  /** What the entry costs the coverage: its length times its share. */
  public double lostSeconds() {
    return (end - start) * (share == null ? 1 : share);
  }

  /** Why, for a reader. */
  public String sentence() {
    return reason.sentence
        + (share == null ? "" : " That is " + Words.percent(share) + " of the picture.");
  }

  /** The reason's code, and the share if it is not all of the picture. */
  public String inWords() {
    return Words.of(reason)
        + (share == null ? "" : ", " + Words.percent(share) + " of the picture");
  }
}
