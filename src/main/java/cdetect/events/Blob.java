package cdetect.events;

import cdetect.imaging.Grid;
import cdetect.model.Box;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A hill in a map: the cells around one peak. */
public record Blob(Resolution grid, int[] cells, double peak) {
  /** A detached part with less than this share of the cells is left out. */
  private static final double SPECK = 0.2;

  /** The rectangle around the cells, in a frame's pixels. */
  public Box box(int frame, Resolution size) {
    IntSummaryStatistics columns =
        Arrays.stream(cells).map(cell -> cell % grid.width()).summaryStatistics();
    IntSummaryStatistics rows =
        Arrays.stream(cells).map(cell -> cell / grid.width()).summaryStatistics();
    return Box.ofCells(
        frame,
        columns.getMin(),
        rows.getMin(),
        columns.getMax() + 1,
        rows.getMax() + 1,
        grid,
        size);
  }

  /** The mean of a map of the same size over the cells. */
  public double mean(Grid map) {
    return Arrays.stream(cells).mapToDouble(map::at).average().orElseThrow();
  }

  /**
   * Floods a map from its peaks downwards, and returns the hills, highest first.
   *
   * @param floor cells at or below it belong to no hill
   * @param saddle two hills are one if the pass between them is above this share of the lower peak
   * @param skirt a hill keeps the cells above this share of its peak
   */
  public static List<Blob> find(Grid map, double floor, double saddle, double skirt) {
    int[] order = highestFirst(map, floor);
    int[] parent = new int[map.size().area()];
    Arrays.fill(parent, -1);
    Map<Integer, List<Integer>> hills = new LinkedHashMap<>();
    for (int cell : order) {
      flood(map, parent, cell, saddle);
    }
    for (int cell : order) {
      int peak = peakOf(parent, cell);
      if (map.at(cell) >= skirt * map.at(peak)) {
        hills.computeIfAbsent(peak, _ -> new ArrayList<>()).add(cell);
      }
    }
    return hills.entrySet().stream()
        .map(hill ->
            new Blob(map.size(), withoutSpecks(map.size(), hill.getValue()), map.at(hill.getKey())))
        .toList();
  }

  /** The cells above a floor of 0 or more, where a float's bits sort as its value does. */
  private static int[] highestFirst(Grid map, double floor) {
    return map.cells()
        .filter(cell -> map.at(cell) > floor)
        .mapToLong(cell -> ((long) -Float.floatToIntBits(map.at(cell)) << Integer.SIZE) | cell)
        .sorted()
        .mapToInt(key -> (int) key)
        .toArray();
  }

  /**
   * Gives a cell to the highest hill beside it, and with it the hills that it is a high pass to.
   */
  private static void flood(Grid map, int[] parent, int cell, double saddle) {
    int[] peaks = map.size().around(cell, 1);
    int highest = cell;
    for (int i = 0; i < peaks.length; i++) {
      peaks[i] = parent[peaks[i]] < 0 ? -1 : peakOf(parent, peaks[i]);
      if (peaks[i] >= 0 && (highest == cell || map.at(peaks[i]) > map.at(highest))) {
        highest = peaks[i];
      }
    }
    parent[cell] = highest;
    for (int peak : peaks) {
      if (peak >= 0 && map.at(cell) > saddle * map.at(peak)) {
        parent[peak] = highest;
      }
    }
  }

  /**
   * A low hill that was joined to a high one may keep a few cells far from it, which would stretch
   * the box. The peak comes first.
   */
  private static int[] withoutSpecks(Resolution grid, List<Integer> cells) {
    Set<Integer> left = new HashSet<>(cells);
    List<Integer> kept = new ArrayList<>();
    for (int seed : cells) {
      List<Integer> island = new ArrayList<>(left.remove(seed) ? List.of(seed) : List.of());
      for (int i = 0; i < island.size(); i++) {
        neighbours(grid, island.get(i)).filter(left::remove).forEach(island::add);
      }
      if (island.size() >= SPECK * cells.size() || kept.isEmpty()) {
        kept.addAll(island);
      }
    }
    return kept.stream().mapToInt(Integer::intValue).toArray();
  }

  private static int peakOf(int[] parent, int cell) {
    int peak = cell;
    while (parent[peak] != peak) {
      peak = parent[peak];
    }
    return peak;
  }

  private static IntStream neighbours(Resolution grid, int cell) {
    return Arrays.stream(grid.around(cell, 1));
  }
}
