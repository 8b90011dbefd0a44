package cdetect.evaluation;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rows of cells under headings. A cell is text, a number, or an empty string. */
public record Table(String title, String note, List<String> columns, List<List<Object>> rows) {
  /** Has a column for each wanted figure that any row has. */
  static Table of(
      String title,
      String note,
      String firstColumn,
      Map<String, Map<String, Number>> rows,
      Predicate<String> wanted) {
    List<String> figures =
        rows.values().stream()
            .flatMap(row -> row.keySet().stream())
            .distinct()
            .filter(wanted)
            .toList();
    return new Table(
        title,
        note,
        Stream.concat(Stream.of(firstColumn), figures.stream()).toList(),
        rows.entrySet().stream()
            .map(row ->
                Stream.<Object>concat(
                        Stream.of(row.getKey()),
                        figures.stream()
                            .map(figure ->
                                Objects.<Object>requireNonNullElse(row.getValue().get(figure), "")))
                    .toList())
            .toList());
  }
}
