package cdetect.storage;

import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MappingIterator;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/**
 * A CSV file with a header, however a spreadsheet saved it.
 *
 * @param header in lower case
 */
public record Csv(List<String> header, List<Row> rows) {
  private static final long MAX_BYTES = 16 << 20;

  /** A row that is not empty, with the file's name and its number, to begin a message with. */
  public record Row(String where, List<String> header, List<String> cells) {
    /** Empty if there is no such column. */
    public String get(String column) {
      int index = header.indexOf(column);
      return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }
  }

  /** The header is the first line that has two columns. The separator is the first that it has. */
  public static Csv read(Path file, String first, String second) {
    if (file.toFile().length() > MAX_BYTES) {
      throw Failure.input(file, "is over the limit of 16 MB for a CSV file");
    }
    String text = Text.read(file);
    String cell = "(?=.*(?:^|[,;\\t|])[\\h\"]*%s[\\h\"]*(?:[,;\\t|]|$))";
    Matcher start =
        Pattern.compile(
                "(?imU)^" + cell.formatted(first) + cell.formatted(second) + ".*?([,;\\t|])")
            .matcher(text);
    if (!start.find()) {
      throw Failure.input(file, "has no header line with the columns " + first + " and " + second);
    }
    long line = text.substring(0, start.start()).lines().count() + 1;
    try (MappingIterator<List<String>> lines =
        new CsvMapper()
            .readerForListOf(String.class)
            .with(CsvReadFeature.WRAP_AS_ARRAY)
            .with(CsvReadFeature.TRIM_SPACES)
            .with(CsvSchema.emptySchema().withColumnSeparator(start.group(1).charAt(0)))
            .readValues(text.substring(start.start()))) {
      Csv csv = new Csv(lowered(trimmed(lines.nextValue())), new ArrayList<>());
      while (lines.hasNextValue()) {
        line++;
        csv.add(new Row(file + ": row " + line + ": ", csv.header, trimmed(lines.nextValue())));
      }
      return csv;
    } catch (JacksonException e) {
      throw Failure.input(file, Json.explain(e));
    }
  }

  private void add(Row row) {
    if (row.cells.stream().skip(header.size()).anyMatch(extra -> !extra.isEmpty())) {
      throw Failure.usage(
          row.where
              + "more cells than the header has; put quotes around a cell that holds the separator");
    }
    if (!String.join("", row.cells).isEmpty() && !lowered(row.cells).equals(header)) {
      rows.add(row);
    }
  }

  /** Refuses a column that is used and comes twice, and warns of those that are not used. */
  public void checkColumns(Path file, List<String> used, Progress progress) {
    for (String column : header) {
      if (used.contains(column) && Collections.frequency(header, column) > 1) {
        throw Failure.input(file, "has two columns called " + column);
      }
      if (!used.contains(column) && !column.isEmpty()) {
        progress.note(
            "warning: " + file + ": the column '" + Words.printable(column) + "' is not used");
      }
    }
  }

  private static List<String> trimmed(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.replaceAll("^[\\h\\v\\uFEFF\\u200B]+|[\\h\\v\\u200B]+$", ""))
        .toList();
  }

  private static List<String> lowered(List<String> cells) {
    return cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
  }
}
