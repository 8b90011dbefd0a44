package cdetect.api;

import static java.util.Objects.requireNonNullElse;

import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Uninspected;
import cdetect.model.Words;
import cdetect.video.Video;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/**
 * Says when and where things happened in the user's terms: the time of day, the file, and the
 * place.
 */
final class Annotator {
  private final OffsetDateTime now =
      OffsetDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS);
  private final Video video;
  private final @Nullable ZonedDateTime start;
  private final boolean given;

  Annotator(Video video, @Nullable String recordedAt) {
    this.video = video;
    given = recordedAt != null;
    start =
        recordedAt != null
            ? parse(recordedAt)
            : video.recordedAt() == null ? null : zoned(video.recordedAt(), true);
  }

  /** Reads ISO 8601. Without an offset it is the machine's local time. */
  static ZonedDateTime parse(String text) {
    String option = "--recorded-at '" + text + "': ";
    try {
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text.strip().replaceFirst(" ", "T").replaceFirst("(T.*[-+]\\d\\d)(\\d\\d)$", "$1:$2"),
              ZonedDateTime::from,
              LocalDateTime::from);
      if (time instanceof ZonedDateTime exact) {
        return exact.getZone() instanceof ZoneOffset
            ? zoned(exact.toOffsetDateTime(), false)
            : exact;
      }
      LocalDateTime local = LocalDateTime.from(time);
      if (ZoneId.systemDefault().getRules().getValidOffsets(local).size() != 1) {
        throw Failure.usage(option + "the clocks changed then, so add its offset, such as +01:00");
      }
      return local.atZone(ZoneId.systemDefault());
    } catch (DateTimeException e) {
      throw Failure.usage(option + "expected a date and a time, such as 2027-01-04T23:10:00");
    }
  }

  /**
   * In the machine's zone if the time is one of that zone, so that later clocks follow its daylight
   * saving. Cameras store UTC wherever they are.
   */
  private static ZonedDateTime zoned(OffsetDateTime time, boolean fromCamera) {
    ZonedDateTime local = time.atZoneSameInstant(ZoneId.systemDefault());
    boolean isLocal =
        local.getOffset().equals(time.getOffset())
            || (fromCamera && time.getOffset().equals(ZoneOffset.UTC));
    return isLocal ? local : time.toZonedDateTime();
  }

  @Nullable OffsetDateTime clock(double seconds) {
    return start == null
        ? null
        : start.plus(Duration.ofMillis(Math.round(seconds * 1000))).toOffsetDateTime();
  }

  Event annotated(Event event, Event.@Nullable Place place) {
    return event.edit(draft -> {
      draft.clock = clock(event.start());
      draft.place = place;
      draft.source =
          video.parts().stream()
              .filter(part -> part.start() <= event.start() + 1e-3)
              .reduce((_, later) -> later)
              .map(part ->
                  new Event.Source(
                      String.valueOf(part.file().getFileName()),
                      Words.round(Math.max(0, event.start() - part.start()))))
              .orElse(null);
    });
  }

  Event asNew(Event event, Event.@Nullable Place place) {
    return annotated(event, place)
        .edit(draft -> {
          draft.status = Event.Status.NEW;
          draft.firstSeen = requireNonNullElse(draft.clock, now);
        });
  }

  /** Adds the clocks of all but the events. */
  void addClocks(Report.Draft report) {
    if (start != null) {
      report.inputs.computeIfPresent(
          "target",
          (_, input) -> input.recordedAt(start.toOffsetDateTime(), given ? "option" : "metadata"));
      report.uninspected =
          report.uninspected.stream()
              .map(gap -> gap.video() == Uninspected.Role.TARGET ? gap.at(clock(gap.start())) : gap)
              .toList();
      report.incidents =
          report.incidents == null
              ? null
              : report.incidents.stream()
                  .map(incident -> incident.at(clock(incident.start())))
                  .toList();
    }
  }
}
