package cdetect.jobs.many;

import cdetect.evaluation.Table;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Options;
import cdetect.model.Exit;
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
public record Tally(
    Exit exit,
    List<Table> tables,
    Object json,
    List<String> problems,
    List<String> warnings,
    String page) {
  static Tally of(List<Row> rows, Options options, List<Table> tables, Object json, String page) {
    return new Tally(
        rows.stream()
            .map(row -> row.exit(options.isSet(Catalog.FAIL_ON_CHANGE)))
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

  Tally withRegressions(List<String> lines) {
    return lines.isEmpty()
        ? this
        : new Tally(
            exit.or(Exit.WORSE),
            tables,
            json,
            Stream.concat(problems.stream(), lines.stream()).toList(),
            warnings,
            page);
  }
}
