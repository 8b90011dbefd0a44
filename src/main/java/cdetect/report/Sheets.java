package cdetect.report;

import cdetect.evaluation.Table;
import cdetect.model.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;

/** A table as aligned text, Markdown or CSV. In each, what a user wrote stays text. */
public final class Sheets {
  private Sheets() {}

  public static String text(Table table) {
    List<List<String>> rows = cells(table, Words::printable, 3);
    int[] widths =
        IntStream.range(0, table.columns().size())
            .map(column ->
                rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow())
            .toArray();
    return Stream.concat(
            Stream.of(table.title(), table.note()).filter(line -> !line.isEmpty()),
            rows.stream()
                .map(row ->
                    IntStream.range(0, widths.length)
                        .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing()))
        .collect(Collectors.joining("\n"));
  }

  public static String markdown(Table table) {
    List<List<String>> rows =
        new ArrayList<>(
            cells(
                table,
                text -> Words.printable(text).replaceAll("[\\\\`*_\\[\\]<>|&~!]", "\\\\$0"),
                3));
    rows.add(1, Collections.nCopies(table.columns().size(), "---"));
    return (table.title().isEmpty() ? "" : "## " + table.title() + "\n\n")
        + (table.note().isEmpty() ? "" : table.note() + "\n\n")
        + rows.stream()
            .map(row -> "| " + String.join(" | ", row) + " |\n")
            .collect(Collectors.joining());
  }

  /** Text that a spreadsheet would take for a formula gets an apostrophe in front. */
  public static String csv(Table table) {
    return new CsvMapper()
        .writer(CsvSchema.emptySchema())
        .writeValueAsString(
            cells(table, text -> text.matches("(?s)\\s*[-=+@].*|[\t\r].*") ? "'" + text : text, 4));
  }

  private static List<List<String>> cells(Table table, UnaryOperator<String> escape, int places) {
    return Stream.<List<?>>concat(Stream.of(table.columns()), table.rows().stream())
        .map(row ->
            row.stream()
                .map(cell ->
                    cell instanceof Double rate
                        ? Words.decimal(rate, places)
                        : cell instanceof Number ? cell.toString() : escape.apply(cell.toString()))
                .toList())
        .toList();
  }
}
