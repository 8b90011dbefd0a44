package cdetect.api;

import cdetect.background.EventDetector;
import cdetect.background.Subtractor;
import cdetect.history.RouteHistory;
import cdetect.model.Event;
import cdetect.model.Resolution;
import cdetect.route.RoutePipeline;
import cdetect.video.Extent;
import cdetect.video.Video;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;

/**
 * What cdetect's own result folders need of a run beyond its report. It may change in any release.
 */
public interface ResultWriter extends Listener {
  /** The target has been opened, and no work is done yet. */
  default void opened(Video target) {}

  /** A route has been inspected. */
  default void inspected(RoutePipeline.Result result, RouteHistory.Review review) {}

  /** Where a fixed camera's events are kept, so that a long recording's need not be in memory. */
  default List<Event> eventStore() {
    return new ArrayList<>();
  }

  /** A fixed camera's event has ended. Returns it as the report is to have it. */
  default Event ended(Event event, EventDetector.Snapshot snapshot, Resolution size) {
    return event;
  }

  /** Every mask before a frame has been given, and every event that begins before it has ended. */
  default void settled(int frame) {}

  /**
   * A fixed camera's recording has ended. The pictures are JPEG files of a few moments, by time.
   */
  default void watched(Extent extent, Subtractor model, NavigableMap<Double, byte[]> pictures) {}
}
