package cdetect.batch;

import cdetect.evaluation.EvaluationSummary;
import cdetect.evaluation.Metrics;
import cdetect.evaluation.Table;
import cdetect.jobs.JobOptions;
import cdetect.jobs.Mode;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.report.IndexPage;
import cdetect.report.ResultFolder;
import cdetect.report.Sheets;
import cdetect.settings.Options;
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
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The {@code evaluate} command. */
public final class Evaluation {
  private final Options options;
  private final BatchOptions.Scores scoring;
  private final Path data;
  private final Path out;
  private final List<Entry> clips;
  private final Map<String, Map<String, Number>> figures = new HashMap<>();
  private List<Table> paperTables = List.of();
  private String page = IndexPage.FILE;

  private Evaluation(Path data, Options options) {
    this.data = data;
    this.options = options;
    scoring = options.bind(BatchOptions.Scores.DEFAULTS);
    out = BatchOptions.out(options);
    clips = Dataset.find(data);
  }

  public static BatchSummary run(Path data, Options options, Progress progress) {
    BatchOptions.Scores scoring = options.bind(BatchOptions.Scores.DEFAULTS);
    Optional<EvaluationSummary> baseline =
        Optional.ofNullable(scoring.baseline()).map(Evaluation::readBaseline);
    Options.refuse(
        baseline.isEmpty() && options.has("tolerance") ? List.of("tolerance") : List.of());
    Evaluation evaluation = new Evaluation(data, options);
    if (evaluation.clips.isEmpty()) {
      return new BatchSummary(
          baseline.isPresent() ? Exit.WORSE : Exit.INPUT,
          List.of(),
          EvaluationSummary.of(List.of()),
          List.of(
              data + ": has no clips with truth: no *.truth.json, groundtruth folder or VDAO text"),
          List.of(),
          IndexPage.FILE);
    }
    List<Row> rows =
        Optional.ofNullable(scoring.results())
            .map(evaluation::scoreExisting)
            .orElseGet(() -> evaluation.runClips(progress));
    EvaluationSummary board =
        EvaluationSummary.of(
            rows.stream()
                .limit(evaluation.clips.size())
                .map(row ->
                    new EvaluationSummary.Clip(
                        row.name(),
                        row.mode(),
                        row.problem(),
                        evaluation.figures.getOrDefault(row.name(), Map.of())))
                .toList());
    evaluation.write(board);
    List<String> regressions =
        baseline.map(old -> board.regressionsFrom(old, scoring.tolerance())).orElse(List.of());
    evaluation.writePage(rows.subList(0, evaluation.clips.size()), regressions);
    List<Table> shown =
        Stream.concat(evaluation.paperTables.stream(), Stream.of(board.table(Metrics::isHeadline)))
            .toList();
    return BatchSummary.of(rows, options, shown, board, evaluation.page)
        .withRegressions(regressions);
  }

  private static EvaluationSummary readBaseline(Path file) {
    EvaluationSummary baseline = Json.read(file, EvaluationSummary.class);
    if (baseline.clips().stream().allMatch(clip -> clip.figures().isEmpty())) {
      throw Failure.input(file, "has no figures to compare with");
    }
    return baseline;
  }

  private List<Row> runClips(Progress progress) {
    Optional<TableRuns> tables =
        scoring.tables() ? Optional.of(new TableRuns(clips)) : Optional.empty();
    List<Entry> entries = tables.map(TableRuns::entries).orElse(clips);
    BatchRunner runner = new BatchRunner(FolderOwner.EVALUATE, data, options, entries);
    Inputs baseline = new Inputs(Stream.ofNullable(scoring.baseline()));
    // A summary of other settings must not outlive a run that is cut short.
    Stream.of("summary.json", "summary.md", "summary.csv", "tables.md")
        .map(out::resolve)
        .filter(file -> !baseline.contains(file))
        .forEach(Disk::delete);
    List<Row> rows = runner.run(Shard.ALL, progress);
    Map<String, JsonNode> metrics = new HashMap<>();
    for (Row row : rows) {
      if (row.status() == Row.Status.DONE) {
        metrics.put(
            row.name(),
            Json.read(out.resolve(row.name()).resolve(ResultFolder.METRICS), JsonNode.class));
        figures.put(row.name(), Metrics.flat(metrics.get(row.name())));
      }
    }
    paperTables = tables.map(runs -> runs.tables(out, metrics)).orElse(List.of());
    return rows;
  }

  private List<Row> scoreExisting(Path results) {
    Options.refuse(
        Stream.concat(
                Mode.allSettingsAmong(options).stream(),
                Stream.of("tables", "fail-on-change", "fail-on-new").filter(options::has))
            .toList());
    if (FolderOwner.of(out).equals(Optional.of(FolderOwner.BATCH))) {
      page = "summary.html"; // Scoring touches no row, so it can stand beside a batch's index.
    } else {
      FolderOwner.EVALUATE.claim(out, new Inputs(BatchOptions.config(options)));
    }
    List<Row> rows = new ArrayList<>();
    for (Entry clip : clips) {
      try {
        figures.put(
            clip.name(),
            new ForeignResults(results, options.bind(JobOptions.TrueMasks.DEFAULTS).maskChanged())
                .score(clip)
                .flat());
        rows.add(Row.scored(clip));
      } catch (Failure e) {
        rows.add(Row.failed(clip, e, null));
      }
    }
    return rows;
  }

  private void write(EvaluationSummary board) {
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
                              .filter(Metrics::isHeadline)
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
