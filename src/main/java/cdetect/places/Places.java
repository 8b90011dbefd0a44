package cdetect.places;

import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.settings.Times;
import cdetect.storage.Csv;
import cdetect.storage.Text;
import cdetect.work.Progress;
import io.jenetics.jpx.GPX;
import io.jenetics.jpx.TrackSegment;
import io.jenetics.jpx.WayPoint;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import javax.xml.transform.stream.StreamSource;
import org.jspecify.annotations.Nullable;

/** Where the camera was at each time of a reference, from a CSV file or a GPX track. */
public final class Places {
  /** A track that ends this much before its video still tells where the camera was. */
  private static final double SLACK_SECONDS = 5;

  record Position(double lat, double lon) {}

  private final NavigableMap<Double, Position> positions = new TreeMap<>();
  private final NavigableMap<Double, String> names = new TreeMap<>();
  private final List<WayPoint> waypoints = new ArrayList<>();
  private boolean isTrack;

  private Places() {}

  public static Places read(Path file, Progress progress) {
    Places places = new Places();
    if (file.toString().toLowerCase(Locale.ROOT).endsWith(".gpx")) {
      places.addTrack(file);
    } else {
      Csv csv = Csv.read(file, "time", "name");
      csv.checkColumns(file, List.of("time", "name", "lat", "lon"), progress);
      csv.rows().forEach(places::add);
    }
    if (places.names.isEmpty() && places.positions.isEmpty()) {
      throw Failure.input(file, "has no places: neither rows nor track points");
    }
    return places;
  }

  private void add(Csv.Row row) {
    double time =
        cell(row, "time", "seconds or HH:MM:SS", text -> Times.seconds(Times.parse(text)));
    if (names.put(time, row.get("name")) != null) {
      throw Failure.usage(row.where() + "the time '" + row.get("time") + "' is repeated");
    }
    if (!(row.get("lat") + row.get("lon")).isEmpty()) {
      positions.put(
          time,
          new Position(
              cell(row, "lat", "degrees from -90 to 90", text -> degrees(text, 90)),
              cell(row, "lon", "degrees from -180 to 180", text -> degrees(text, 180))));
    }
  }

  private static double degrees(String text, int most) {
    double degrees = new BigDecimal(text).doubleValue();
    if (Math.abs(degrees) > most) {
      throw new IllegalArgumentException(text);
    }
    return degrees;
  }

  private static double cell(
      Csv.Row row, String column, String expected, ToDoubleFunction<String> parser) {
    try {
      return parser.applyAsDouble(row.get(column).replace(',', '.'));
    } catch (IllegalArgumentException e) {
      throw Failure.usage(
          row.where() + column + " '" + row.get(column) + "': expected " + expected);
    }
  }

  private void addTrack(Path file) {
    isTrack = true;
    GPX gpx = parse(file);
    waypoints.addAll(gpx.wayPoints().filter(point -> point.getName().isPresent()).toList());
    List<WayPoint> points =
        gpx.tracks().flatMap(track -> track.segments()).flatMap(TrackSegment::points).toList();
    for (int i = 0; i < points.size(); i++) {
      WayPoint point = points.get(i);
      String which = "track point " + (i + 1);
      Instant time = point.getTime().orElseThrow(() -> Failure.input(file, which + " has no time"));
      double seconds =
          Duration.between(points.getFirst().getTime().orElseThrow(), time).toMillis() / 1000.0;
      if (!positions.isEmpty() && seconds < positions.lastKey()) {
        throw Failure.input(file, which + " is earlier than the one before it: " + time);
      }
      positions.put(
          seconds, new Position(point.getLatitude().toDegrees(), point.getLongitude().toDegrees()));
    }
  }

  private static GPX parse(Path file) {
    String text = Text.read(file).strip();
    // An entity could name a file or an address, which the parser would open.
    if (text.contains("<!DOCTYPE")) {
      throw Failure.input(file, "has a DOCTYPE, which a GPX file does not need; delete it");
    }
    GPX.Version version = text.contains("/GPX/1/0") ? GPX.Version.V10 : GPX.Version.V11;
    try {
      return GPX.Reader.of(version, GPX.Reader.Mode.STRICT)
          .read(new StreamSource(new StringReader(text)));
    } catch (IOException | IllegalArgumentException e) {
      throw Failure.input(
          file,
          "not a readable GPX file: "
              + String.valueOf(e.getMessage()).replaceAll("[\\w.]+Exception: ", ""));
    }
  }

  /** Null where nothing is known. */
  public Event.@Nullable Place at(double time) {
    Position position = positionAt(time);
    String name =
        position != null && isTrack
            ? waypoints.stream()
                .min(
                    Comparator.comparingDouble(point ->
                        point.distance(WayPoint.of(position.lat(), position.lon())).doubleValue()))
                .flatMap(WayPoint::getName)
                .orElse(null)
            : Optional.ofNullable(names.floorEntry(time))
                .map(Map.Entry::getValue)
                .filter(text -> !text.isEmpty())
                .orElse(null);
    return position == null
        ? name == null ? null : new Event.Place(name, null, null)
        : new Event.Place(name, rounded(position.lat()), rounded(position.lon()));
  }

  private static double rounded(double degrees) {
    return Math.round(degrees * 1e7) / 1e7;
  }

  private @Nullable Position positionAt(double time) {
    Map.Entry<Double, Position> before = positions.floorEntry(time);
    Map.Entry<Double, Position> after = positions.higherEntry(time);
    if (before == null || after == null) {
      return before == null || (isTrack && time > before.getKey() + SLACK_SECONDS)
          ? null
          : before.getValue();
    }
    double share = (time - before.getKey()) / (after.getKey() - before.getKey());
    Position from = before.getValue();
    Position to = after.getValue();
    return new Position(
        from.lat() + share * (to.lat() - from.lat()),
        Math.IEEEremainder(
            from.lon() + share * Math.IEEEremainder(to.lon() - from.lon(), 360), 360));
  }
}
