package cdetect.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cdetect.evaluation.Metrics;
import cdetect.evaluation.RouteScores;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Uninspected;
import cdetect.model.Words;
import cdetect.storage.Checksums;
import java.nio.file.Files;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a person reads of a result: {@code report.html} and {@code events.csv}. */
public final class Review {
  private static final int MOST_GAPS = 500;

  record Gap(@Nullable String picture, String title, String sentence) {}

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
    page.put("headline", headline());
    page.put("inspected", "Inspected " + report.coverage().inWords() + ".");
    page.put("lowCoverage", report.lacksCoverage());
    page.put("masked", report.masked() == null ? null : report.masked().inWords());
    page.put(
        "date",
        target.recordedAt() != null
            ? "recorded " + Words.date(target.recordedAt())
            : "inspected " + Words.date(OffsetDateTime.now(ZoneId.systemDefault())));
    page.put("frame", Files.exists(folder.workPath().resolve(Views.FRAME)) ? Views.FRAME : null);
    page.put("width", target.width());
    page.put("height", target.height());
    page.put("index", folder.index());
    page.put("route", reference != null);
    page.put("folder", folder.path().toAbsolutePath().normalize().toString());
    page.put("accepted", report.settings().getOrDefault("accepted", "accepted"));
    page.put(
        "identity", Checksums.of(target.sha256() + shown.stream().map(Event::bestBox).toList()));
    page.put("videoStart", report.settings().getOrDefault("start", 0));
    page.put("problems", report.problems());
    page.put("warnings", report.warnings());
    page.put("name", target.name());
    page.put("reference", reference == null ? null : reference.name());
    page.put("hasVideo", Files.exists(folder.workPath().resolve(ResultFolder.VIDEO)));
    page.put("lanes", lanes(shown));
    page.put("gaps", gapCards());
    page.put("gapCount", report.uninspected().isEmpty() ? null : report.uninspected().size());
    page.put(
        "sections",
        new Cards(folder, report)
            .sections(shown, scores.map(RouteScores::missed).orElse(List.of())));
    page.put("plots", plots(scores));
    page.put(
        "facts",
        Stream.of(
                facts("Against the truth", true, metrics == null ? Map.of() : metrics.flat()),
                facts("Settings", false, report.settings()))
            .filter(facts -> !facts.values().isEmpty())
            .toList());
    folder.write(ResultFolder.PAGE, Pages.render("report", page).getBytes(UTF_8));
    EventTable.writeGeoJson(folder, report);
    folder.write(ResultFolder.EVENTS, Sheets.csv(EventTable.of(report)).getBytes(UTF_8));
  }

  private String headline() {
    String findings = report.findings();
    return switch (report.verdict()) {
      case CHANGED -> findings.replaceFirst("^0 new changes", "Nothing new");
      case INCOMPLETE -> "Incomplete: not everything was inspected";
      case CLEAR -> "Clear: " + findings.replaceFirst("^0 ", "no ");
    };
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

  private List<Gap> gapCards() {
    return GapViews.shown(report).stream()
        .map(index -> {
          Uninspected gap = report.uninspected().get(index);
          String video =
              gap.video() == Uninspected.Role.REFERENCE
                  ? "Reference"
                  : reference == null ? "Recording" : "Patrol";
          return new Gap(
              Files.exists(folder.workPath().resolve(GapViews.file(index)))
                  ? GapViews.file(index)
                  : null,
              video + " " + Words.stretch(gap.start(), gap.end()) + Words.andDate(gap.clock()),
              gap.sentence());
        })
        .toList();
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
}
