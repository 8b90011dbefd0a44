package cdetect.evaluation;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Resolution;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/** The 320x180 grid on which maps are held against the truth's boxes. */
public final class PixelGrid {
  public static final Resolution SIZE = new Resolution(320, 180);

  private final Truth truth;
  private final Map<Integer, List<Truth.Labelled>> boxes;

  public PixelGrid(Truth truth) {
    this.truth = truth;
    this.boxes = truth.boxesByFrame();
  }

  /** Reads a map's 16-bit scores. A frame that was not compared scores 0. */
  static int[] scores(Path folder, @Nullable String map) {
    if (map == null) {
      return new int[SIZE.area()];
    }
    try (Mats mats = new Mats()) {
      Mat scores =
          mats.own(
              Pictures.resized(
                  mats.own(Pictures.read(folder.resolve(map), Imgcodecs.IMREAD_ANYDEPTH)),
                  SIZE,
                  Imgproc.INTER_NEAREST_EXACT));
      Grid grid = Grid.of(scores, 1);
      return IntStream.range(0, SIZE.area()).map(cell -> (int) grid.at(cell)).toArray();
    }
  }

  /** The cells inside any true box of a frame. */
  BitSet inside(int frame) {
    return inside(frame, change -> true);
  }

  /** The cells inside the boxes of some of the changes. */
  BitSet inside(int frame, IntPredicate changes) {
    BitSet inside = new BitSet(SIZE.area());
    for (Truth.Labelled labelled : boxes.getOrDefault(frame, List.of())) {
      Box box = labelled.box();
      for (int y = row(box.y());
          changes.test(labelled.change()) && y < row(box.y() + box.height());
          y++) {
        inside.set(
            y * SIZE.width() + column(box.x()), y * SIZE.width() + column(box.x() + box.width()));
      }
    }
    return inside;
  }

  private int column(int x) {
    return onGrid(x, SIZE.width(), truth.width());
  }

  private int row(int y) {
    return onGrid(y, SIZE.height(), truth.height());
  }

  private static int onGrid(int pixel, int cells, int pixels) {
    return (int) Math.max(0, Math.min(cells, Math.rint(pixel * ((double) cells / pixels))));
  }
}
