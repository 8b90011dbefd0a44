package cdetect.api;

import cdetect.model.Event;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** Adds to an event what the pipeline does not know: that it is new, and since when. */
final class Annotator {
  private final OffsetDateTime now =
      OffsetDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS);

  Event asNew(Event event) {
    return event.edit(draft -> {
      draft.status = Event.Status.NEW;
      draft.firstSeen = now;
    });
  }
}
