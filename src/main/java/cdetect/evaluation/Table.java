package cdetect.evaluation;

import cdetect.model.Words;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of cells under headings. A cell is text, a number, or an empty string. */
public record Table(String title, String note, List<String> columns, List<List<Object>> rows) {
  /** Cells from any values: what is null is empty. */
  public static List<Object> row(@Nullable Object... values) {
    return Arrays.stream(values)
        .<Object>map(value ->
            switch (value) {
              case null -> "";
              case Enum<?> word -> Words.of(word);
              case OffsetDateTime time -> time.format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
              default -> value;
            })
        .toList();
  }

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
