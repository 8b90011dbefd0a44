package cdetect.history;

import static java.util.Objects.requireNonNull;

import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.storage.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A finished result of {@code run}, from this version or any before. */
public record EarlierResult(Path folder, Report report) {
  /** Takes a result's folder or its {@code report.json}. */
  public static EarlierResult read(Path given) {
    Path file = Files.isDirectory(given) ? given.resolve("report.json") : given;
    Report report = Json.read(file, Report.class);
    if (Stream.of(report.inputs(), report.events(), report.verdict()).anyMatch(Objects::isNull)
        || !report.inputs().containsKey("target")) {
      throw Failure.input(file, "is not a report of cdetect's");
    }
    return new EarlierResult(requireNonNull(file.toAbsolutePath().getParent()), report);
  }

  public boolean isOfARoute() {
    return report.frames() != null && report.inputs().containsKey("reference");
  }

  public List<Remembered> events() {
    return report.events().stream().map(this::remembered).toList();
  }

  /** Its events, and those that it could not check and carried on. */
  public List<Remembered> open() {
    Stream<Event> carried =
        Stream.ofNullable(report.unchecked())
            .flatMap(List::stream)
            .filter(event -> event.origin() != null);
    return Stream.concat(
            events().stream(), carried.map(event -> new Remembered(event, folder, false)))
        .toList();
  }

  private Remembered remembered(Event event) {
    Map<Integer, Double> places = new HashMap<>();
    requireNonNull(report.frames()).stream()
        .filter(frame -> frame.referenceTime() != null && frame.referenceIndex() == 0)
        .forEach(frame -> places.put(frame.target(), requireNonNull(frame.referenceTime())));
    Report.Input target = requireNonNull(report.inputs().get("target"));
    Event.Origin origin =
        new Event.Origin(
            String.format(Locale.ROOT, "views/%06d-target.jpg", event.bestFrame()),
            target.width(),
            target.height(),
            requireNonNull(report.inputs().get("reference")).sha256(),
            event.boxes().stream()
                .map(Box::frame)
                .filter(places::containsKey)
                .collect(
                    Collectors.toMap(
                        frame -> frame, places::get, (first, _) -> first, TreeMap::new)));
    return new Remembered(event.edit(draft -> draft.origin = origin), folder, false);
  }
}
