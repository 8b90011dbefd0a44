package cdetect.report;

import cdetect.evaluation.Table;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import java.util.List;

/** {@code events.csv}: a row per event, with its best box. */
public final class EventTable {
  public static final List<String> COLUMNS =
      List.of(
          "id",
          "kind",
          "start",
          "end",
          "score",
          "frame",
          "x",
          "y",
          "width",
          "height",
          "video",
          "status",
          "firstSeen");

  private EventTable() {}

  static Table of(Report report) {
    return new Table(
        "",
        "",
        COLUMNS,
        report.events().stream().map(event -> row(event, report.target().name())).toList());
  }

  private static List<Object> row(Event event, String video) {
    Box box = event.bestBox();
    return Table.row(
        event.id(),
        event.kind(),
        event.start(),
        event.end(),
        event.score(),
        box.frame(),
        box.x(),
        box.y(),
        box.width(),
        box.height(),
        video,
        event.status(),
        event.firstSeen());
  }
}
