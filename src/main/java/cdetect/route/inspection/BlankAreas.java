package cdetect.route.inspection;

import cdetect.events.Blob;
import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.route.spatial.Overlay;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/**
 * Finds large areas of one flat grey in either picture of a pair, where the other shows something:
 * part of a lens is covered, or the sensor is saturated. The comparison takes them for a change of
 * light, and could not see an object in them.
 */
final class BlankAreas {
  private static final Resolution PIXELS = new Resolution(192, 108);
  private static final Resolution CELLS = Footprint.GRID;

  /** Standard deviations of grey: within a flat cell, and of an area that shows something. */
  private static final double FLAT_CELL = 1;

  private static final double CONTENT = 10;
  private static final int SAME_GREY = 2;
  private static final double LEAST_SHARE = 0.05;

  private record Moments(Grid mean, Grid meanSquare) {
    static Moments of(Mat picture) {
      try (Mats mats = new Mats()) {
        Grid grey =
            Grid.of(mats.own(Pictures.grey(mats.own(Pictures.resized(picture, PIXELS)))), 1);
        return new Moments(grey.resized(CELLS), grey.times(grey).resized(CELLS));
      }
    }

    int grey(int cell) {
      return Math.round(mean.at(cell));
    }

    double deviation(int... cells) {
      double average = Arrays.stream(cells).mapToDouble(mean::at).average().orElse(0);
      double square = Arrays.stream(cells).mapToDouble(meanSquare::at).average().orElse(0);
      return Math.sqrt(Math.max(0, square - average * average));
    }
  }

  private BlankAreas() {}

  /** Returns a mask of the overlay's size, which the caller owns. */
  static Mat of(Overlay overlay) {
    Moments reference = Moments.of(overlay.reference());
    Moments target = Moments.of(overlay.target());
    Grid blank = new Grid(CELLS);
    mark(target, reference, blank);
    mark(reference, target, blank);
    Mat mask = blank.resizedToNearest(Pictures.resolution(overlay.valid())).toMat();
    mask.convertTo(mask, CvType.CV_8U);
    return mask;
  }

  private static void mark(Moments picture, Moments other, Grid blank) {
    Grid flat = Grid.of(CELLS, cell -> picture.deviation(cell) < FLAT_CELL ? 1 : 0);
    int[] counts = new int[256];
    flat.cells().filter(cell -> flat.at(cell) > 0).forEach(cell -> counts[picture.grey(cell)]++);
    int commonest = IntStream.range(0, 256).reduce(0, (a, b) -> counts[b] > counts[a] ? b : a);
    Grid alike =
        Grid.of(
            CELLS,
            cell -> Math.abs(picture.grey(cell) - commonest) <= SAME_GREY ? flat.at(cell) : 0);
    Blob.find(alike, 0.5, 0, 0).stream()
        .map(Blob::cells)
        .filter(
            cells -> cells.length > LEAST_SHARE * CELLS.area() && other.deviation(cells) > CONTENT)
        .flatMapToInt(Arrays::stream)
        // The cells on its outline are partly blank.
        .flatMap(cell -> Arrays.stream(CELLS.around(cell, 1)))
        .forEach(cell -> blank.values()[cell] = 255);
  }
}
