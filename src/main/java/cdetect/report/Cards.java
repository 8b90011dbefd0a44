package cdetect.report;

import static java.util.Objects.requireNonNull;

import cdetect.evaluation.RouteScores;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Words;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page's sections of changes. */
record Cards(ResultFolder folder, Report report) {
  /** A frame with a box on it. Without {@code files} there is only the picture. */
  record View(
      String picture,
      @Nullable String files,
      int width,
      int height,
      String box,
      String insetSide) {}

  /** {@code id} is null for what cannot be accepted. */
  record Card(
      String anchor,
      @Nullable Integer id,
      String title,
      String details,
      @Nullable View view,
      @Nullable Loop loop,
      @Nullable Double start,
      @Nullable String ticket,
      @Nullable String clip) {
    Card(String anchor, String title, String details, @Nullable View view, @Nullable Double start) {
      this(anchor, null, title, details, view, null, start, null, null);
    }
  }

  record Loop(String file, int width, int height) {}

  record Section(String title, boolean open, @Nullable String note, List<Card> cards) {}

  /** What is new comes first, and the rest is folded. */
  List<Section> sections(List<Event> shown, List<RouteScores.Miss> misses) {
    String cut =
        shown.size() < report.events().size()
            ? "These are among the " + shown.size() + " strongest. All are in events.csv."
            : null;
    return Stream.of(
            new Section("Incidents", true, null, incidents(shown)),
            new Section(
                report.gone() == null ? "Changes" : "New changes",
                report.incidents() == null,
                cut,
                events(shown, Event.Status.NEW)),
            new Section(
                "Known changes",
                false,
                "The previous patrol had these too.",
                events(shown, Event.Status.KNOWN)),
            new Section(
                "Accepted changes",
                false,
                "These no longer alarm.",
                events(shown, Event.Status.ACCEPTED)),
            new Section(
                "Gone",
                false,
                "The previous patrol had these. Their places were inspected, and they are no longer there.",
                earlier("gone", report.gone())),
            new Section(
                "Not checked",
                false,
                "An earlier patrol had these. This one could not tell whether they are still there.",
                earlier("unchecked", report.unchecked())),
            new Section(
                "Near misses",
                false,
                "These scored just under the threshold.",
                listed(report.doubtful()).map(event -> card(event, false)).toList()),
            new Section("Missed", true, "True changes that no event found.", misses(misses)))
        .filter(section -> !section.cards().isEmpty())
        .toList();
  }

  private static Stream<Event> listed(@Nullable List<Event> events) {
    return Stream.ofNullable(events).flatMap(List::stream);
  }

  private List<Card> events(List<Event> shown, Event.Status status) {
    return shown.stream()
        .filter(event -> event.status() == status)
        .map(event -> card(event, report.frames() != null && status != Event.Status.ACCEPTED))
        .toList();
  }

  private Card card(Event event, boolean acceptable) {
    Resolution size = size();
    return new Card(
        "event-" + event.id(),
        acceptable ? event.id() : null,
        event.id() + " · " + Words.of(event.kind()),
        join(
            Words.stretch(event.start(), event.end()),
            event.context(),
            "score " + Words.decimal(event.score(), 2),
            event.status() == Event.Status.NEW ? null : since(event)),
        view(event.bestBox()),
        exists(Loops.file(event))
            ? new Loop(Loops.file(event), 2 * size.width(), size.height())
            : null,
        event.start(),
        event.picture(),
        event.clip());
  }

  private static @Nullable String since(Event event) {
    return event.firstSeen() == null ? null : "first seen " + Words.date(event.firstSeen());
  }

  private List<Card> earlier(String kind, @Nullable List<Event> events) {
    return listed(events)
        .limit(Views.MOST)
        .map(event -> {
          Event.Origin origin = requireNonNull(event.origin());
          View view =
              exists(origin.picture())
                  ? view(origin.picture(), null, event.bestBox(), origin.size())
                  : null;
          return new Card(
              kind + "-" + event.id(),
              "Was " + Words.of(event.kind()),
              join(event.context(), since(event)),
              view,
              null);
        })
        .toList();
  }

  /** Each incident with the picture of its strongest event. */
  private List<Card> incidents(List<Event> shown) {
    return Stream.ofNullable(report.incidents())
        .flatMap(List::stream)
        .limit(Views.MOST)
        .map(incident ->
            new Card(
                "incident-" + incident.id(),
                "Incident " + incident.id(),
                join(
                    incident.clock() == null ? null : Words.date(incident.clock()),
                    Words.stretch(incident.start(), incident.end()),
                    Words.count(incident.events().size(), "change")),
                shown.stream()
                    .filter(event -> incident.events().contains(event.id()))
                    .max(Comparator.comparingDouble(Event::score))
                    .map(event -> view(event.bestBox()))
                    .orElse(null),
                incident.start()))
        .toList();
  }

  private List<Card> misses(List<RouteScores.Miss> misses) {
    return IntStream.range(0, misses.size())
        .mapToObj(i -> {
          Box box = misses.get(i).bestBox();
          String details = box == null ? "in no frame that was compared" : "frame " + box.frame();
          return new Card(
              "miss-" + i, misses.get(i).label(), details, box == null ? null : view(box), null);
        })
        .toList();
  }

  static String join(@Nullable String... parts) {
    return Arrays.stream(parts).filter(Objects::nonNull).collect(Collectors.joining(" · "));
  }

  private boolean exists(String file) {
    return Files.exists(folder.workPath().resolve(file));
  }

  private Resolution size() {
    return new Resolution(report.target().width(), report.target().height());
  }

  private @Nullable View view(Box box) {
    String files = Views.files(box.frame());
    return exists(files + "-heat.png") ? view(files + "-target.jpg", files, box, size()) : null;
  }

  private static View view(String picture, @Nullable String files, Box box, Resolution size) {
    String place =
        "left:%s;top:%s;width:%s;height:%s"
            .formatted(
                Pages.percent(box.x(), size.width()),
                Pages.percent(box.y(), size.height()),
                Pages.percent(box.width(), size.width()),
                Pages.percent(box.height(), size.height()));
    return new View(
        picture,
        files,
        size.width(),
        size.height(),
        place,
        2 * box.x() + box.width() > size.width() ? "left" : "");
  }
}
