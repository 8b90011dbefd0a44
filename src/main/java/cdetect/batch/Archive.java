package cdetect.batch;

import static java.util.Objects.requireNonNull;

import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.report.ResultFolder;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps the results that a batch replaces, each whole, in {@code <row>/earlier/<date>}. */
final class Archive {
  private static final String FOLDER = "earlier";

  /** Spares the index from reading every kept report. */
  private static final String SUMMARY = "earlier.json";

  /** What is read of a report. */
  record Headline(Verdict verdict, Map<String, Report.Input> inputs, List<Counted> events) {
    Headline {
      requireNonNull(verdict);
      inputs = Map.copyOf(inputs);
      events = List.copyOf(events);
    }
  }

  record Counted() {}

  private record Version(Path report, long modified) {}

  private final Path out;
  private final Map<Version, Optional<Earlier>> summaries = new HashMap<>();

  Archive(Path out) {
    this.out = out;
  }

  /** Keeps a row's result, unless the one in {@code replacement} says the same. */
  void keep(String row, Path replacement) {
    Path folder = out.resolve(row);
    Optional<Earlier> result = summary(row);
    if (result.isEmpty() || findings(folder).equals(findings(replacement))) {
      return;
    }
    String date = FOLDER + "/" + ResultFolder.DATED.format(result.get().finished());
    String name = date;
    for (int attempt = 2; Files.exists(folder.resolve(name)); attempt++) {
      if (summary(row + "/" + name).equals(Optional.of(result.get().in(row + "/" + name)))) {
        return; // A batch was killed after it had kept this one.
      }
      name = date + "_" + attempt;
    }
    Path partial = folder.resolve(FOLDER).resolve(Disk.PARTIAL);
    Disk.delete(partial);
    ResultFolder.copy(folder, partial);
    Json.write(partial.resolve(SUMMARY), result.get().in(row + "/" + name));
    Disk.move(partial, folder.resolve(name));
  }

  /**
   * A row's earlier results, the latest first. Until the row is done, the result that is still in
   * its own folder is one of them.
   */
  List<Earlier> of(String row, boolean done) {
    Stream<String> kept =
        Disk.list(out.resolve(row).resolve(FOLDER)).stream()
            .map(folder -> folder.getFileName().toString())
            .filter(name -> !name.startsWith("."))
            .map(name -> row + "/" + FOLDER + "/" + name);
    return Stream.concat(done ? Stream.empty() : Stream.of(row), kept)
        .flatMap(folder -> summary(folder).stream())
        .sorted(Comparator.comparing(Earlier::finished).reversed())
        .toList();
  }

  /** None if the folder has no readable report. */
  private Optional<Earlier> summary(String folder) {
    Path report = out.resolve(folder).resolve(ResultFolder.REPORT);
    return summaries.computeIfAbsent(
        new Version(report, report.toFile().lastModified()),
        version -> {
          try {
            Path stored = report.resolveSibling(SUMMARY);
            return Files.exists(report) && Files.exists(stored)
                ? Optional.of(Json.read(stored, Earlier.class).in(folder))
                : summarise(folder, version);
          } catch (Failure unreadable) {
            return Optional.empty();
          }
        });
  }

  private static Optional<Earlier> summarise(String folder, Version version) {
    Headline report = Json.read(version.report(), Headline.class);
    return Optional.ofNullable(report.inputs().get("target"))
        .map(target ->
            new Earlier(
                folder,
                Instant.ofEpochMilli(version.modified())
                    .atZone(ZoneId.systemDefault())
                    .toOffsetDateTime(),
                report.verdict(),
                report.events().size(),
                target.sha256()));
  }

  private static JsonNode findings(Path folder) {
    ObjectNode report = Json.read(folder.resolve(ResultFolder.REPORT), ObjectNode.class);
    report.findParents("firstSeen").forEach(event -> ((ObjectNode) event).remove("firstSeen"));
    return report.without("seconds");
  }
}
