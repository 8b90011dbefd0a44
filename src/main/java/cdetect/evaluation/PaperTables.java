package cdetect.evaluation;

import cdetect.model.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Lays out both papers' tables from each clip's cells, which are named {@code table|row|column}.
 */
public final class PaperTables {
  private static final List<String> TITLES =
      List.of(
          "Tavakkoli et al., Table 1: mean intersection over union",
          "Watanabe et al., Table 2: share of frames within each alignment error",
          "Watanabe et al., Table 3: AUC by method and weighting",
          "Watanabe et al., Table 4: inner rates and AUC, with estimated and true alignment",
          "Watanabe et al., Table 5: AUC by single scale, with true alignment",
          "Watanabe et al., Table 6: object median over background median, by scale",
          "Watanabe et al., Table 7: object median over background median, by label");

  private record Cell(String clip, int table, String label, String column, double value) {
    /** {@code corridor/day-bag} is in the group {@code corridor/day}. */
    String group() {
      return clip.replaceFirst("[-_][^/]*$", "");
    }
  }

  private PaperTables() {}

  /**
   * Returns the tables that have any cell.
   *
   * @param conditions the Tc and the network of the moving-camera clips
   */
  public static List<Table> of(Map<String, Map<String, Number>> clips, String conditions) {
    List<Cell> cells = new ArrayList<>();
    clips.forEach((clip, figures) ->
        figures.forEach((name, value) -> {
          String[] parts = name.split("\\|", 3);
          cells.add(
              new Cell(clip, Integer.parseInt(parts[0]), parts[1], parts[2], value.doubleValue()));
        }));
    String note =
        conditions
            + "; "
            + Words.decimal(
                cells.stream()
                    .filter(cell -> cell.table == 0)
                    .mapToDouble(Cell::value)
                    .average()
                    .orElse(0),
                1)
            + " key frames a second of the targets.";
    return IntStream.rangeClosed(1, TITLES.size())
        .mapToObj(number ->
            table(
                number,
                number == 1 ? "" : note,
                cells.stream().filter(cell -> cell.table == number).toList()))
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  private static Table table(int number, String note, List<Cell> cells) {
    Map<String, Map<String, Number>> rows = new LinkedHashMap<>();
    if (number >= 6) {
      addMeans(rows, cells, cell -> number == 6 ? cell.group() + ": " + cell.label : cell.label);
    } else {
      cells.stream()
          .collect(Collectors.groupingBy(Cell::group, LinkedHashMap::new, Collectors.toList()))
          .forEach((group, members) -> {
            addMeans(rows, members, Cell::clip);
            if (members.stream().map(Cell::clip).distinct().count() > 1) {
              addMeans(rows, members, cell -> group + " (mean)");
            }
          });
      addMeans(rows, cells, cell -> "(mean)");
    }
    return Table.of(
        TITLES.get(number - 1), note, number >= 6 ? "change" : "clip", rows, column -> true);
  }

  private static void addMeans(
      Map<String, Map<String, Number>> rows, List<Cell> cells, Function<Cell, String> row) {
    cells.stream()
        .collect(
            Collectors.groupingBy(
                row,
                LinkedHashMap::new,
                Collectors.groupingBy(
                    Cell::column, LinkedHashMap::new, Collectors.averagingDouble(Cell::value))))
        .forEach((name, means) -> rows.put(name, new LinkedHashMap<>(means)));
  }
}
