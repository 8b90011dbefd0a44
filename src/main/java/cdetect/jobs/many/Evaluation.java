package cdetect.jobs.many;

import cdetect.evaluation.Figures;
import cdetect.evaluation.Scoreboard;
import cdetect.evaluation.Table;
import cdetect.jobs.Job;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Options;
import cdetect.jobs.settings.Shard;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.report.IndexPage;
import cdetect.report.ResultFolder;
import cdetect.report.Sheets;
import cdetect.storage.Disk;
import cdetect.storage.Inputs;
import cdetect.storage.Json;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The {@code evaluate} command. */
public final class Evaluation {
  private static final double USUAL_TOLERANCE = 0.01;
  private static final Set<String> HEADLINES =
      Set.of(
          "auc",
          "within500ms",
          "within100ms",
          "changes",
          "found",
          "falseAlarms",
          "duplicates",
          "f",
          "precision",
          "recall",
          "iou");

  private final Options options;
  private final Path data;
  private final Path out;
  private final List<Entry> clips;
  private final Map<String, Map<String, Number>> figures = new HashMap<>();
  private List<Table> paperTables = List.of();
  private String page = IndexPage.FILE;

  private Evaluation(Path data, Options options) {
    this.data = data;
    this.options = options;
    out = options.require(Catalog.OUT);
    clips = Dataset.find(data);
  }

  public static Tally run(Path data, Options options, Progress progress) {
    Optional<Scoreboard> baseline = options.find(Catalog.BASELINE).map(Evaluation::readBaseline);
    if (baseline.isEmpty() && options.find(Catalog.TOLERANCE).isPresent()) {
      Job.refuse(List.of(Catalog.TOLERANCE));
    }
    Evaluation evaluation = new Evaluation(data, options);
    if (evaluation.clips.isEmpty()) {
      return new Tally(
          baseline.isPresent() ? Exit.WORSE : Exit.INPUT,
          List.of(),
          Scoreboard.of(List.of()),
          List.of(
              data + ": has no clips with truth: no *.truth.json, groundtruth folder or VDAO text"),
          List.of(),
          IndexPage.FILE);
    }
    List<Row> rows =
        options
            .find(Catalog.RESULTS)
            .map(evaluation::scoreExisting)
            .orElseGet(() -> evaluation.runClips(progress));
    Scoreboard board =
        Scoreboard.of(
            rows.stream()
                .limit(evaluation.clips.size())
                .map(row ->
                    new Scoreboard.Clip(
                        row.name(),
                        row.mode(),
                        row.problem(),
                        evaluation.figures.getOrDefault(row.name(), Map.of())))
                .toList());
    evaluation.write(board);
    List<String> regressions =
        baseline
            .map(old ->
                board.regressionsFrom(old, options.find(Catalog.TOLERANCE).orElse(USUAL_TOLERANCE)))
            .orElse(List.of());
    evaluation.writePage(rows.subList(0, evaluation.clips.size()), regressions);
    List<Table> shown =
        Stream.concat(evaluation.paperTables.stream(), Stream.of(board.table(HEADLINES::contains)))
            .toList();
    return Tally.of(rows, options, shown, board, evaluation.page).withRegressions(regressions);
  }

  private static Scoreboard readBaseline(Path file) {
    Scoreboard baseline = Json.read(file, Scoreboard.class);
    if (baseline.clips().stream().allMatch(clip -> clip.figures().isEmpty())) {
      throw Failure.input(file, "has no figures to compare with");
    }
    return baseline;
  }

  private List<Row> runClips(Progress progress) {
    Optional<TableRuns> tables =
        options.isSet(Catalog.TABLES) ? Optional.of(new TableRuns(clips)) : Optional.empty();
    List<Entry> entries = tables.map(TableRuns::entries).orElse(clips);
    Campaign campaign = new Campaign(Owner.EVALUATE, data, options, entries);
    Inputs baseline = new Inputs(options.all(Catalog.BASELINE).stream());
    // A summary of other settings must not outlive a run that is cut short.
    Stream.of("summary.json", "summary.md", "summary.csv", "tables.md")
        .map(out::resolve)
        .filter(file -> !baseline.contains(file))
        .forEach(Disk::delete);
    List<Row> rows = campaign.run(Shard.ALL, progress);
    Map<String, JsonNode> metrics = new HashMap<>();
    for (Row row : rows) {
      if (row.status() == Row.Status.DONE) {
        metrics.put(
            row.name(),
            Json.read(out.resolve(row.name()).resolve(ResultFolder.METRICS), JsonNode.class));
        figures.put(row.name(), Figures.flat(metrics.get(row.name())));
      }
    }
    paperTables = tables.map(runs -> runs.tables(out, metrics)).orElse(List.of());
    return rows;
  }

  private List<Row> scoreExisting(Path results) {
    Job.refuse(
        options.given().stream()
            .filter(option ->
                Catalog.isSetting(option)
                    || option.equals(Catalog.TABLES)
                    || option.equals(Catalog.FAIL_ON_CHANGE))
            .toList());
    if (Owner.of(out).equals(Optional.of(Owner.BATCH))) {
      page = "summary.html"; // Scoring touches no row, so it can stand beside a batch's index.
    } else {
      Owner.EVALUATE.claim(out, new Inputs(options.all(Catalog.CONFIG).stream()));
    }
    List<Row> rows = new ArrayList<>();
    for (Entry clip : clips) {
      try {
        figures.put(
            clip.name(),
            Figures.flat(
                Json.MAPPER.valueToTree(new ForeignResults(results).score(clip).values())));
        rows.add(Row.scored(clip));
      } catch (Failure e) {
        rows.add(Row.failed(clip, e, null));
      }
    }
    return rows;
  }

  private void write(Scoreboard board) {
    Table all = board.table(figure -> true);
    Disk.writeAtomically(out.resolve("summary.md"), Sheets.markdown(all));
    Disk.writeAtomically(out.resolve("summary.csv"), Sheets.csv(all));
    if (!paperTables.isEmpty()) {
      Disk.writeAtomically(
          out.resolve("tables.md"),
          paperTables.stream().map(Sheets::markdown).collect(Collectors.joining("\n")));
    }
    Json.write(out.resolve("summary.json"), board);
  }

  /**
   * With truth, what needs attention is not a change, but a failure, a regression, a miss or a
   * false alarm.
   */
  private void writePage(List<Row> rows, List<String> regressions) {
    List<IndexPage.Line> lines =
        rows.stream()
            .map(row -> {
              Map<String, Number> own = figures.getOrDefault(row.name(), Map.of());
              ToIntFunction<String> count = figure -> own.getOrDefault(figure, 0).intValue();
              List<String> worse =
                  regressions.stream().filter(line -> line.startsWith(row.name() + ": ")).toList();
              int mistakes =
                  count.applyAsInt("changes")
                      - count.applyAsInt("found")
                      + count.applyAsInt("falseAlarms")
                      + count.applyAsInt("duplicates");
              String details =
                  Stream.concat(
                          worse.stream(),
                          own.keySet().stream()
                              .filter(HEADLINES::contains)
                              .map(figure -> figure + " " + own.get(figure)))
                      .collect(Collectors.joining(", "));
              return row.line(
                  details, (row.problem() != null || !worse.isEmpty() ? 1000 : 0) + mistakes);
            })
            .toList();
    long troubled = lines.stream().filter(line -> line.trouble() > 0).count();
    IndexPage.write(
        out.resolve(page),
        troubled + " of " + Words.count(lines.size(), "clip") + " need attention",
        troubled == 0 && regressions.isEmpty(),
        lines);
  }
}
