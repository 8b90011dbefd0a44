package cdetect.route.inspection;

import cdetect.events.Blob;
import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.route.spatial.Overlay;
import java.util.Arrays;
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

  /** Standard deviations of grey: within a flat cell, over a whole blank area, and of content. */
  private static final double FLAT_CELL = 1;

  private static final double FLAT_AREA = 2;
  private static final double CONTENT = 10;
  private static final double LEAST_SHARE = 0.05;

  private record Moments(Grid mean, Grid meanSquare) {
    static Moments of(Mat picture) {
      try (Mats mats = new Mats()) {
        Grid grey =
            Grid.of(mats.own(Pictures.grey(mats.own(Pictures.resized(picture, PIXELS)))), 1);
        return new Moments(grey.resized(CELLS), grey.times(grey).resized(CELLS));
      }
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
    Blob.find(flat, 0.5, 0, 0).stream()
        .map(Blob::cells)
        .filter(cells ->
            cells.length > LEAST_SHARE * CELLS.area()
                && picture.deviation(cells) < FLAT_AREA
                && other.deviation(cells) > CONTENT)
        .flatMapToInt(Arrays::stream)
        // The cells on its outline are partly blank.
        .flatMap(cell -> Arrays.stream(CELLS.around(cell, 1)))
        .forEach(cell -> blank.values()[cell] = 255);
  }
}
