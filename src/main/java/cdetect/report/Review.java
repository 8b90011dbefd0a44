package cdetect.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cdetect.evaluation.Metrics;
import cdetect.evaluation.RouteScores;
import cdetect.evaluation.Table;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Uninspected;
import cdetect.model.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a person reads of a result: {@code report.html} and {@code events.csv}. */
public final class Review {
  private static final int MOST_GAPS = 500;
  private static final int MOST_GAP_LINES = 12;

  record View(String files, int frame, int width, int height, String box, String insetSide) {}

  record Card(String anchor, String title, String details, @Nullable View view) {}

  record Section(String title, @Nullable String note, List<Card> cards) {}

  record Fact(String name, String value) {}

  record Facts(String title, boolean open, List<Fact> values) {}

  private final ResultFolder folder;
  private final Report report;
  private final Report.Input target;
  private final Report.@Nullable Input reference;

  public Review(ResultFolder folder, Report report) {
    this.folder = folder;
    this.report = report;
    target = requireNonNull(report.inputs().get("target"));
    reference = report.inputs().get("reference");
  }

  /** Takes the figures against the truth, if there is one, and the scores of a route. */
  public void write(@Nullable Metrics metrics, @Nullable RouteScores routeScores) {
    Optional<RouteScores> scores = Optional.ofNullable(routeScores);
    List<Event> shown = Views.shown(report.events());
    Map<String, @Nullable Object> page = new HashMap<>();
    page.put("verdict", Words.of(report.verdict()));
    page.put(
        "headline",
        switch (report.verdict()) {
          case CHANGED -> report.findings();
          case INCOMPLETE -> "Incomplete: not everything was inspected";
          case CLEAR -> "Clear: no changes";
        });
    page.put("inspected", "Inspected " + report.coverage().inWords() + ".");
    page.put("problems", report.problems());
    page.put("warnings", report.warnings());
    page.put("name", name(target));
    page.put("reference", reference == null ? null : name(reference));
    page.put("hasVideo", Files.exists(folder.workPath().resolve(ResultFolder.VIDEO)));
    page.put("lanes", lanes(shown));
    page.put("gaps", gapLines());
    page.put(
        "sections",
        Stream.of(incidents(shown), changes(shown), misses(scores))
            .filter(section -> !section.cards().isEmpty())
            .toList());
    page.put("plots", plots(scores));
    page.put(
        "facts",
        Stream.of(
                facts("Against the truth", true, metrics == null ? Map.of() : metrics.flat()),
                facts("Settings", false, report.settings()))
            .filter(facts -> !facts.values().isEmpty())
            .toList());
    folder.write(ResultFolder.PAGE, Pages.render("report", page).getBytes(UTF_8));
    folder.write(ResultFolder.EVENTS, Sheets.csv(eventTable()).getBytes(UTF_8));
  }

  private static String name(Report.Input input) {
    return String.valueOf(Path.of(input.path()).getFileName());
  }

  private List<TimelineLane> lanes(List<Event> events) {
    List<TimelineLane> lanes =
        new ArrayList<>(
            List.of(
                TimelineLane.of(
                    reference == null ? "Recording" : "Target",
                    target.duration(),
                    events,
                    gaps(Uninspected.Role.TARGET, "start"))));
    if (reference != null) {
      lanes.add(
          TimelineLane.of(
              "Reference route",
              reference.duration(),
              List.of(),
              gaps(Uninspected.Role.REFERENCE, "ref-start")));
    }
    return lanes;
  }

  /** What lies before the chosen start is drawn as not inspected too. */
  private List<Uninspected> gaps(Uninspected.Role video, String startSetting) {
    Stream<Uninspected> skipped =
        report.settings().get(startSetting) instanceof Double start
            ? Stream.of(new Uninspected(video, 0, start, Uninspected.Reason.NOT_VISITED, null))
            : Stream.of();
    return Stream.concat(
            skipped,
            report.uninspected().stream()
                .filter(gap -> gap.video() == video)
                .sorted(Comparator.comparingDouble(gap -> gap.start() - gap.end()))
                .limit(MOST_GAPS))
        .toList();
  }

  private List<String> gapLines() {
    int more = report.uninspected().size() - MOST_GAP_LINES;
    return Stream.concat(
            report.uninspected().stream()
                .limit(MOST_GAP_LINES)
                .map(gap ->
                    "Not inspected: "
                        + Words.of(gap.video())
                        + " "
                        + Words.stretch(gap.start(), gap.end())
                        + ", "
                        + gap.inWords()),
            more > 0 ? Stream.of("and " + more + " more in report.json") : Stream.of())
        .toList();
  }

  /** Each incident with the picture of its strongest event. */
  private Section incidents(List<Event> shown) {
    return new Section(
        "Incidents",
        null,
        Stream.ofNullable(report.incidents())
            .flatMap(List::stream)
            .limit(Views.MOST)
            .map(incident ->
                new Card(
                    "incident-" + incident.id(),
                    "Incident " + incident.id(),
                    Words.stretch(incident.start(), incident.end())
                        + " · "
                        + Words.count(incident.events().size(), "change"),
                    shown.stream()
                        .filter(event -> incident.events().contains(event.id()))
                        .max(Comparator.comparingDouble(Event::score))
                        .map(event -> view(event.bestBox()))
                        .orElse(null)))
            .toList());
  }

  private Section changes(List<Event> shown) {
    return new Section(
        "Changes",
        shown.size() < report.events().size()
            ? "These are the " + shown.size() + " strongest. All are in events.csv."
            : null,
        shown.stream()
            .map(event ->
                new Card(
                    "event-" + event.id(),
                    event.id() + " · " + Words.of(event.kind()),
                    Words.stretch(event.start(), event.end())
                        + " · score "
                        + Words.decimal(event.score(), 2),
                    view(event.bestBox())))
            .toList());
  }

  private Section misses(Optional<RouteScores> scores) {
    List<RouteScores.Miss> misses = scores.map(RouteScores::missed).orElse(List.of());
    return new Section(
        "Missed",
        "True changes that no event found.",
        IntStream.range(0, misses.size())
            .mapToObj(i -> {
              Box box = misses.get(i).bestBox();
              return new Card(
                  "miss-" + i,
                  misses.get(i).label(),
                  box == null ? "in no frame that was compared" : "frame " + box.frame(),
                  box == null ? null : view(box));
            })
            .toList());
  }

  private @Nullable View view(Box box) {
    String place =
        "left:"
            + Pages.percent(box.x(), target.width())
            + ";top:"
            + Pages.percent(box.y(), target.height())
            + ";width:"
            + Pages.percent(box.width(), target.width())
            + ";height:"
            + Pages.percent(box.height(), target.height());
    return Views.exist(folder, box.frame())
        ? new View(
            Views.files(box.frame()),
            box.frame(),
            target.width(),
            target.height(),
            place,
            2 * box.x() + box.width() > target.width() ? "left" : "")
        : null;
  }

  private List<Plot> plots(Optional<RouteScores> scores) {
    List<Plot> plots = new ArrayList<>();
    if (reference != null && report.frames() != null && report.frames().size() > 1) {
      plots.add(Plot.alignment(report.frames(), target.duration(), reference.duration()));
    }
    scores
        .map(RouteScores::roc)
        .filter(roc -> roc.auc().isPresent())
        .map(Plot::roc)
        .ifPresent(plots::add);
    return plots;
  }

  private static Facts facts(String title, boolean open, Map<String, ?> values) {
    return new Facts(
        title,
        open,
        values.entrySet().stream()
            .map(entry -> new Fact(entry.getKey(), String.valueOf(entry.getValue())))
            .toList());
  }

  private Table eventTable() {
    return new Table(
        "",
        "",
        List.of(
            "id", "kind", "start", "end", "score", "frame", "x", "y", "width", "height", "video"),
        report.events().stream()
            .map(event -> {
              Box box = event.bestBox();
              return List.<Object>of(
                  event.id(),
                  Words.of(event.kind()),
                  event.start(),
                  event.end(),
                  event.score(),
                  box.frame(),
                  box.x(),
                  box.y(),
                  box.width(),
                  box.height(),
                  name(target));
            })
            .toList());
  }
}
