package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.imgproc.Imgproc;
import org.opencv.video.DISOpticalFlow;

/**
 * Says where each pixel of one picture is in another: first a smooth shift, then a homography.
 *
 * @param size of the first picture
 * @param shiftX in its pixels, on a coarse grid
 */
record Warp(Resolution size, Homography homography, Grid shiftX, Grid shiftY) {
  /** Pixels to a cell of the grid. */
  private static final int CELL = 6;

  private static final int INVERSION_ROUNDS = 8;

  private static final ThreadLocal<DISOpticalFlow> FLOW =
      ThreadLocal.withInitial(() -> DISOpticalFlow.create(DISOpticalFlow.PRESET_FAST));

  static Warp of(Resolution size, Homography homography) {
    Resolution grid = new Resolution(size.width() / CELL, size.height() / CELL);
    return new Warp(size, homography, new Grid(grid), new Grid(grid));
  }

  Warp withShifts(UnaryOperator<Grid> change) {
    return new Warp(size, homography, change.apply(shiftX), change.apply(shiftY));
  }

  /** Adds a multiple of another warp's shifts. */
  Warp plus(Warp other, double factor) {
    return new Warp(
        size,
        homography,
        Grid.of(shiftX.size(), cell -> shiftX.at(cell) + factor * other.shiftX.at(cell)),
        Grid.of(shiftY.size(), cell -> shiftY.at(cell) + factor * other.shiftY.at(cell)));
  }

  /** The cell of the shifts' grid that holds a point of the first picture. */
  int cellAt(Point point) {
    Resolution grid = shiftX.size();
    Point cell = Homography.scaling(size, grid).apply(point.x, point.y);
    return Math.clamp(Math.round(cell.y), 0, grid.height() - 1) * grid.width()
        + Math.clamp(Math.round(cell.x), 0, grid.width() - 1);
  }

  /**
   * Smooths the shift until it squeezes no cell to less than a share of its area, so that nothing
   * folds.
   */
  Warp unfolded(double leastArea) {
    Warp warp = this;
    while (warp.smallestArea() < leastArea) {
      warp = warp.withShifts(shift -> shift.blurred(2));
    }
    return warp;
  }

  private double smallestArea() {
    int width = shiftX.size().width();
    return IntStream.range(0, shiftX.size().area() - width)
            .filter(cell -> cell % width < width - 1)
            .mapToDouble(cell ->
                (CELL + shiftX.at(cell + 1) - shiftX.at(cell))
                        * (CELL + shiftY.at(cell + width) - shiftY.at(cell))
                    - (shiftX.at(cell + width) - shiftX.at(cell))
                        * (shiftY.at(cell + 1) - shiftY.at(cell)))
            .min()
            .orElseThrow()
        / (CELL * CELL);
  }

  /** Adds the dense optical flow that is left between two textures under this warp. */
  Warp followingFlow(ContrastImage from, ContrastImage to) {
    try (Mats mats = new Mats()) {
      Mat flow = mats.empty();
      FLOW.get().calc(mats.own(from.toMat()), mats.own(pull(to)), flow);
      float[] coarse = Pictures.floats(mats.own(Pictures.resized(flow, shiftX.size())));
      return new Warp(
          size,
          homography,
          Grid.of(shiftX.size(), cell -> shiftX.at(cell) + coarse[2 * cell]),
          Grid.of(shiftX.size(), cell -> shiftY.at(cell) + coarse[2 * cell + 1]));
    }
  }

  /** Returns the second picture's texture as the first would show it. The caller owns it. */
  Mat pull(ContrastImage to) {
    try (Mats mats = new Mats()) {
      Mat pulled = new Mat();
      Imgproc.remap(
          mats.own(to.toMat()),
          pulled,
          mats.own(positions(size, homography)),
          mats.empty(),
          Imgproc.INTER_LINEAR,
          Core.BORDER_CONSTANT,
          ContrastImage.NEUTRAL);
      return pulled;
    }
  }

  /**
   * Returns a map for {@code remap}, which the caller owns.
   *
   * @param resolution at which the first picture is wanted
   * @param map this warp's homography, followed by any scaling of the second picture
   */
  Mat positions(Resolution resolution, Homography map) {
    // Mapping the grid's cells, with one more on each side, and interpolating is far cheaper than
    // mapping every pixel.
    Resolution grid = shiftX.size();
    Resolution padded = new Resolution(grid.width() + 2, grid.height() + 2);
    Homography toPixels = Homography.scaling(grid, size);
    float[] where = new float[2 * padded.area()];
    for (int i = 0; i < padded.area(); i++) {
      int column = i % padded.width() - 1;
      int row = i / padded.width() - 1;
      Point from = toPixels.apply(column, row);
      Point to =
          map.apply(from.x + shiftX.between(column, row), from.y + shiftY.between(column, row));
      where[2 * i] = (float) to.x;
      where[2 * i + 1] = (float) to.y;
    }
    try (Mats mats = new Mats()) {
      Mat coarse = mats.own(new Mat(Pictures.size(padded), CvType.CV_32FC2));
      coarse.put(0, 0, where);
      int cellWidth = (resolution.width() + grid.width() - 1) / grid.width();
      int cellHeight = (resolution.height() + grid.height() - 1) / grid.height();
      Mat fine =
          mats.own(
              Pictures.resized(
                  coarse,
                  new Resolution(padded.width() * cellWidth, padded.height() * cellHeight)));
      return Pictures.resized(
          mats.own(
              fine.submat(
                  new Rect(
                      cellWidth,
                      cellHeight,
                      grid.width() * cellWidth,
                      grid.height() * cellHeight))),
          resolution,
          Imgproc.INTER_LINEAR);
    }
  }

  Point apply(Point point) {
    Point cell = Homography.scaling(size, shiftX.size()).apply(point.x, point.y);
    return homography.apply(
        point.x + shiftX.between(cell.x, cell.y), point.y + shiftY.between(cell.x, cell.y));
  }

  /** The warp from the second picture, which has this size, back to the first. */
  Warp inverse(Resolution second) {
    Warp back = of(second, homography.inverse());
    Resolution grid = back.shiftX.size();
    Homography toPixels = Homography.scaling(grid, second);
    Homography toCells = Homography.scaling(size, shiftX.size());
    for (int cell = 0; cell < grid.area(); cell++) {
      int row = cell / grid.width();
      Point start = toPixels.apply(cell % grid.width(), row);
      Point shifted = back.homography.apply(start.x, start.y);
      double x = shifted.x;
      double y = shifted.y;
      // Half steps settle even where the shift stretches.
      for (int round = 0; round < INVERSION_ROUNDS; round++) {
        Point at = toCells.apply(x, y);
        x = (x + shifted.x - shiftX.between(at.x, at.y)) / 2;
        y = (y + shifted.y - shiftY.between(at.x, at.y)) / 2;
      }
      Point end = homography.apply(x, y);
      back.shiftX.values()[cell] = (float) (end.x - start.x);
      back.shiftY.values()[cell] = (float) (end.y - start.y);
    }
    return back;
  }
}
