package cdetect.batch;

import cdetect.evaluation.Table;
import cdetect.jobs.JobOptions;
import cdetect.model.Exit;
import cdetect.settings.Options;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many jobs went.
 *
 * @param tables what a person reads
 * @param json the same for a program
 * @param problems one line each
 * @param warnings one line each
 * @param page what to open, in the output folder
 */
public record BatchSummary(
    Exit exit,
    List<Table> tables,
    Object json,
    List<String> problems,
    List<String> warnings,
    String page) {
  static BatchSummary of(
      List<Row> rows, Options options, List<Table> tables, Object json, String page) {
    return new BatchSummary(
        rows.stream()
            .map(row -> row.exit(options.bind(JobOptions.Output.DEFAULTS)))
            .reduce(Exit.DONE, Exit::or),
        tables,
        json,
        lines(rows, Row::problem),
        lines(rows, Row::warning),
        page);
  }

  private static List<String> lines(List<Row> rows, Function<Row, @Nullable String> text) {
    return rows.stream()
        .filter(row -> text.apply(row) != null)
        .map(row -> row.name() + ": " + text.apply(row))
        .toList();
  }

  BatchSummary withRegressions(List<String> lines) {
    return lines.isEmpty()
        ? this
        : new BatchSummary(
            exit.or(Exit.WORSE),
            tables,
            json,
            Stream.concat(problems.stream(), lines.stream()).toList(),
            warnings,
            page);
  }
}
