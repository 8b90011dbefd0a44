package cdetect.report;

import static java.util.Objects.requireNonNullElse;

import cdetect.evaluation.Table;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.storage.Csv;
import cdetect.storage.Json;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The events as a table, with a row each, and as GeoJSON. */
public final class EventTable {
  private static final List<String> COLUMNS =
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
          "firstSeen",
          "clock",
          "place",
          "lat",
          "lon",
          "file",
          "fileTime",
          "picture",
          "clip");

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
    Event.Place place = requireNonNullElse(event.place(), new Event.Place(null, null, null));
    Event.Source source = event.source();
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
        event.firstSeen(),
        event.clock(),
        place.name(),
        exact(place.lat()),
        exact(place.lon()),
        source == null ? null : source.file(),
        source == null ? null : source.time(),
        event.picture(),
        event.clip());
  }

  private static @Nullable BigDecimal exact(@Nullable Double degrees) {
    return degrees == null ? null : BigDecimal.valueOf(degrees);
  }

  /** Joins the tables of the results in some sub-folders, with each one's name in front. */
  public static Table joined(Path folder, List<String> names) {
    List<List<Object>> rows = new ArrayList<>();
    for (String name : names) {
      for (Csv.Row row :
          Csv.read(folder.resolve(name).resolve(ResultFolder.EVENTS), "id", "kind").rows()) {
        rows.add(
            Stream.concat(
                    Stream.<Object>of(name),
                    COLUMNS.stream().map(column -> cell(name, column, row.get(column))))
                .toList());
      }
    }
    return new Table("", "", Stream.concat(Stream.of("name"), COLUMNS.stream()).toList(), rows);
  }

  private static Object cell(String name, String column, String text) {
    return switch (column) {
      case "picture", "clip" -> text.isEmpty() ? text : name + "/" + text;
      case "lat", "lon" -> text.isEmpty() ? text : new BigDecimal(text);
      default -> text;
    };
  }

  /** Writes the events that have coordinates, if any has. */
  static void writeGeoJson(ResultFolder folder, Report report) {
    List<Map<String, Object>> features = new ArrayList<>();
    for (Event event : report.events()) {
      Event.Place place = event.place();
      if (place != null && place.lat() != null && place.lon() != null) {
        Map<String, Object> point =
            Map.of("type", "Point", "coordinates", List.of(place.lon(), place.lat()));
        ObjectNode properties = Json.MAPPER.<ObjectNode>valueToTree(event).without("boxes");
        features.add(
            Map.of(
                "type",
                "Feature",
                "geometry",
                point,
                "properties",
                properties.put("place", place.name())));
      }
    }
    if (!features.isEmpty()) {
      Json.write(
          folder.workPath().resolve(ResultFolder.GEOJSON),
          Map.of("type", "FeatureCollection", "features", features));
    }
  }
}
