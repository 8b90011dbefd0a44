package cdetect.evaluation;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Report;
import cdetect.model.Resolution;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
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

  /** Reads a frame's 16-bit scores. What was not compared scores 0, whatever its map says. */
  static int[] scores(Path folder, Report.Frame frame) {
    Grid map = read(folder, frame.map(), SIZE);
    Grid mask = read(folder, frame.mask(), SIZE);
    return map.cells()
        .map(cell -> mask.at(cell) == Report.Frame.NOT_COMPARED ? 0 : (int) map.at(cell))
        .toArray();
  }

  static Grid read(Path folder, @Nullable String picture, Resolution size) {
    if (picture == null) {
      return new Grid(size);
    }
    try (Mats mats = new Mats()) {
      Mat whole = mats.own(Pictures.read(folder.resolve(picture), Imgcodecs.IMREAD_ANYDEPTH));
      return Grid.of(mats.own(Pictures.resized(whole, size, Imgproc.INTER_NEAREST_EXACT)), 1);
    }
  }

  /** The cells inside the box of any change that is demanded. */
  BitSet inside(int frame) {
    return inside(frame, truth::demands);
  }

  /** The cells that only optional changes cover, which count neither way. */
  BitSet unscored(int frame) {
    BitSet unscored = inside(frame, _ -> true);
    unscored.andNot(inside(frame));
    return unscored;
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
