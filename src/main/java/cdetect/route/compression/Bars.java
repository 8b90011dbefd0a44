package cdetect.route.compression;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Letterbox and pillarbox bars: strips along the edges of a frame that have one grey level
 * throughout, and end in a straight line. Their thicknesses are in cells of {@code grid}.
 */
public record Bars(Resolution grid, int left, int top, int right, int bottom) {
  /** Encoding leaves this much noise in a flat colour, in grey levels. */
  private static final double FLAT = 4;

  /** The flat share of a bar's first and last line. A caption may lie between them. */
  private static final double BAR_LINE = 0.95;

  private static final double WHOLE_BAR = 0.75;

  /** A line of the picture is less flat than this, even with bars at both of its ends. */
  private static final double PICTURE_LINE = 0.5;

  /** As a share of the frame. An upright 9:16 picture in a 16:9 frame leaves 0.34 at each side. */
  private static final double THICKEST = 0.36;

  /** Cells that hold both bar and picture, or the ringing of their edge. */
  private static final int RIM = 1;

  private record Bar(int lines, double level) {
    boolean mirrors(Bar other) {
      return Math.min(lines, other.lines) > 0
          && Math.abs(lines - other.lines) <= 1
          && Math.abs(level - other.level) <= FLAT;
    }
  }

  /**
   * Unless the scene moves, a strip could be an object, so it counts only with its like at the
   * opposite edge.
   */
  static Bars find(GreyRange range, boolean sceneMoves) {
    int width = range.size().width();
    int height = range.size().height();
    Bar left = bar(range, width, height, (x, y) -> y * width + x);
    Bar right = bar(range, width, height, (x, y) -> y * width + width - 1 - x);
    Bar top = bar(range, height, width, (y, x) -> y * width + x);
    Bar bottom = bar(range, height, width, (y, x) -> (height - 1 - y) * width + x);
    boolean pillarbox = sceneMoves || left.mirrors(right);
    boolean letterbox = sceneMoves || top.mirrors(bottom);
    return new Bars(
        range.size(),
        pillarbox ? left.lines() : 0,
        letterbox ? top.lines() : 0,
        pillarbox ? right.lines() : 0,
        letterbox ? bottom.lines() : 0);
  }

  /** {@code cell} takes a line, counted from the edge, and a position along it. */
  private static Bar bar(GreyRange range, int lines, int length, IntBinaryOperator cell) {
    double level =
        range.darkest().quantile(0.5, IntStream.range(0, length).map(i -> cell.applyAsInt(0, i)));
    double[] flat = new double[lines];
    for (int line = 0; line < lines; line++) {
      for (int i = 0; i < length; i++) {
        flat[line] += range.distanceAt(cell.applyAsInt(line, i), level) <= FLAT ? 1.0 / length : 0;
      }
    }
    int thickness = 0;
    double sum = 0;
    for (int line = 0; flat[0] >= BAR_LINE && line + 1 <= THICKEST * lines; line++) {
      sum += flat[line];
      if (flat[line] >= BAR_LINE
          && flat[line + 1 + RIM] < PICTURE_LINE
          && sum >= WHOLE_BAR * (line + 1)) {
        thickness = line + 1;
      }
    }
    return new Bar(thickness, level);
  }

  /** 255 on the bars and their rim, and 0 elsewhere. */
  Grid mask() {
    return Grid.of(
        grid,
        cell -> {
          int x = cell % grid.width();
          int y = cell / grid.width();
          return covers(left, x)
                  || covers(top, y)
                  || covers(right, grid.width() - 1 - x)
                  || covers(bottom, grid.height() - 1 - y)
              ? 255
              : 0;
        });
  }

  private static boolean covers(int thickness, int line) {
    return thickness > 0 && line < thickness + RIM;
  }

  /** The size of the picture between the bars, in a frame of this size. */
  Resolution picture(Resolution frame) {
    return new Resolution(
        Math.ceilDiv(frame.width() * (grid.width() - left - right), grid.width()),
        Math.ceilDiv(frame.height() * (grid.height() - top - bottom), grid.height()));
  }

  /** Whether the picture fills neither the frame's width nor its height. */
  boolean isWindowbox() {
    return left + right > 0 && top + bottom > 0;
  }
}
