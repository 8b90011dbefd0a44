package cdetect.cli;

import static java.util.Objects.requireNonNull;

import cdetect.jobs.Outcome;
import cdetect.model.Event;
import cdetect.model.Incident;
import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.report.ResultFolder;
import cdetect.storage.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What a finished job prints: the verdict first. */
final class Summary {
  private static final int MOST_ROWS = 20;

  private Summary() {}

  static String text(Outcome outcome) {
    Report report = outcome.report();
    List<String> lines = new ArrayList<>();
    lines.add("Verdict: " + Words.of(report.verdict()) + " (" + report.findings() + ")");
    lines.add("Inspected: " + report.coverage().inWords());
    if (report.masked() != null) {
      lines.add("Left out: " + report.masked().inWords());
    }
    addRows(
        lines,
        "Not inspected:",
        report.uninspected().stream()
            .map(gap ->
                String.format(
                    Locale.ROOT,
                    "  %-9s  %s  %s",
                    Words.of(gap.video()),
                    Words.stretch(gap.start(), gap.end()),
                    gap.inWords() + Words.andDate(gap.clock())))
            .toList());
    addRows(
        lines,
        "Incidents:",
        Objects.requireNonNullElse(report.incidents(), List.<Incident>of()).stream()
            .map(incident ->
                String.format(
                    Locale.ROOT,
                    "  %3d  %s  %s",
                    incident.id(),
                    Words.stretch(incident.start(), incident.end()),
                    Words.count(incident.events().size(), "change")
                        + Words.andDate(incident.clock())))
            .toList());
    addRows(
        lines,
        "Changes:",
        report.events().stream()
            .map(event ->
                String.format(
                    Locale.ROOT,
                    "  %3d  %-7s  %s  score %.2f%s%s",
                    event.id(),
                    Words.of(event.kind()),
                    Words.stretch(event.start(), event.end()),
                    event.score(),
                    report.gone() == null && event.status() == Event.Status.NEW
                        ? ""
                        : "  " + Words.of(requireNonNull(event.status())),
                    event.context() == null
                        ? ""
                        : "  " + Words.printable(event.context()).replace(" · ", "  ")))
            .toList());
    addRows(
        lines,
        "Against the truth:",
        Stream.ofNullable(outcome.metrics())
            .flatMap(metrics -> metrics.flat().entrySet().stream())
            .map(figure ->
                String.format(Locale.ROOT, "  %-18s %s", figure.getKey(), figure.getValue()))
            .toList());
    report.warnings().forEach(warning -> lines.add("Warning: " + Words.printable(warning)));
    lines.add("Review: " + Words.printable(outcome.folder().resolve(ResultFolder.PAGE).toString()));
    return String.join(System.lineSeparator(), lines);
  }

  private static void addRows(List<String> lines, String heading, List<String> rows) {
    if (!rows.isEmpty()) {
      lines.add(heading);
    }
    rows.stream().limit(MOST_ROWS).forEach(lines::add);
    if (rows.size() > MOST_ROWS) {
      lines.add("  and " + (rows.size() - MOST_ROWS) + " more in the report");
    }
  }

  static String json(Outcome outcome) {
    ObjectNode summary = Json.MAPPER.valueToTree(outcome.report());
    summary.retain(
        "schemaVersion",
        "verdict",
        "coverage",
        "masked",
        "events",
        "incidents",
        "gone",
        "unchecked",
        "doubtful",
        "uninspected",
        "problems",
        "warnings");
    Stream.of("events", "gone", "unchecked", "doubtful")
        .flatMap(list -> summary.path(list).valueStream())
        .forEach(event -> ((ObjectNode) event).without(List.of("boxes", "origin")));
    summary.put("folder", outcome.folder().toString());
    if (outcome.metrics() != null) {
      summary.putPOJO("metrics", outcome.metrics());
    }
    return Json.line(summary);
  }
}
