package cdetect.route.comparison;

import cdetect.imaging.Correlation;
import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.lang.ref.Reference;
import java.util.stream.IntStream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.imgproc.Imgproc;
import org.opencv.video.DISOpticalFlow;

/**
 * The cues that need no network: differences of colour, edges and texture. They are taken of
 * logarithms, in which a change of light is an offset.
 */
final class PixelCues {
  private static final int PIXELS_PER_CELL = 4;

  /** Added before the logarithm, so that the noise in dark places stays small. */
  private static final double BLACK = 16;

  private static final double MID_GREY = Math.log(128);

  /** A variance of log brightness much below this is noise, and correlates with anything. */
  private static final double FLAT = 4e-4;

  /** A picture as the logarithm of its brightness, and two opponent colours. */
  private record LogPicture(Grid brightness, Grid red, Grid blue) {
    static LogPicture of(Mat picture) {
      try (Mats mats = new Mats()) {
        Mat logarithm = mats.empty();
        picture.convertTo(logarithm, CvType.CV_32F, 1, BLACK);
        Core.log(logarithm, logarithm);
        float[] bgr = Pictures.floats(logarithm);
        Resolution size = Pictures.resolution(picture);
        return new LogPicture(
            Grid.of(size, i -> (bgr[3 * i] + bgr[3 * i + 1] + bgr[3 * i + 2]) / 3 - MID_GREY),
            Grid.of(size, i -> bgr[3 * i + 2] - bgr[3 * i + 1]),
            Grid.of(size, i -> bgr[3 * i] - (bgr[3 * i + 1] + bgr[3 * i + 2]) / 2));
      }
    }

    LogPicture resized(Resolution size) {
      return new LogPicture(brightness.resized(size), red.resized(size), blue.resized(size));
    }

    /** With the median exposure and white balance of another, which a change does not move. */
    LogPicture balancedTo(LogPicture other, Grid valid) {
      return new LogPicture(
          shifted(brightness, other.brightness, valid),
          shifted(red, other.red, valid),
          shifted(blue, other.blue, valid));
    }

    private static Grid shifted(Grid own, Grid other, Grid valid) {
      IntStream shown = valid.cells().filter(cell -> valid.at(cell) > 0.5);
      double offset = other.minus(own).resized(valid.size()).quantile(0.5, shown);
      return Grid.of(own.size(), i -> own.at(i) + offset);
    }

    float chromaDistance(int cell, LogPicture other, int otherCell) {
      float reds = red.at(cell) - other.red.at(otherCell);
      float blues = blue.at(cell) - other.blue.at(otherCell);
      return (float) Math.sqrt(reds * reds + blues * blues);
    }
  }

  private PixelCues() {}

  static Cues of(Pair pair, Resolution grid) {
    Cues cues = new Cues(grid);
    Resolution size =
        new Resolution(PIXELS_PER_CELL * grid.width(), PIXELS_PER_CELL * grid.height());
    cues.add("pixels.valid", pair.valid(grid));
    try (Mats mats = new Mats()) {
      Mat target = mats.own(Pictures.resized(pair.target(), size));
      Mat reference = mats.own(Pictures.resized(pair.reference(), size));
      LogPicture before = LogPicture.of(reference);
      LogPicture now = LogPicture.of(target).balancedTo(before, cues.get("pixels.valid"));
      addColours(cues, now.resized(grid), before.resized(grid));
      addEdges(cues, now.brightness(), before.brightness());
      cues.add("pixels.texture", textureDistance(now.brightness(), before.brightness(), grid));
      addAfterFlow(cues, "pixels.flow.target", now, target, reference);
      addAfterFlow(cues, "pixels.flow.reference", before, reference, target);
    }
    return cues;
  }

  private static void addColours(Cues cues, LogPicture now, LogPicture before) {
    cues.add("pixels.level.target", now.brightness());
    cues.add("pixels.level.reference", before.brightness());
    cues.addMatches(
        "pixels.chroma",
        new CostVolume(cues.grid(), 2, (cell, other) -> now.chromaDistance(cell, before, other)),
        2);
    cues.addMatches(
        "pixels.brightness",
        new CostVolume(
            cues.grid(),
            2,
            (cell, other) -> Math.abs(now.brightness().at(cell) - before.brightness().at(other))),
        2);
  }

  /** An object brings edges and hides others. A patch of light only brings them. */
  private static void addEdges(Cues cues, Grid now, Grid before) {
    Grid target = edges(now, 0);
    Grid reference = edges(before, 0);
    cues.add("pixels.edges.target", root(target, cues.grid()));
    cues.add("pixels.edges.reference", root(reference, cues.grid()));
    cues.add("pixels.edges.ratio", root(edges(now.minus(before), 0), cues.grid()));
    cues.add("pixels.edges.gained", root(target.minus(edges(before, 3)), cues.grid()));
    cues.add("pixels.edges.lost", root(reference.minus(edges(now, 3)), cues.grid()));
  }

  /** The morphological gradient, and of that the greatest within a radius. */
  private static Grid edges(Grid brightness, int radius) {
    try (Mats mats = new Mats()) {
      Mat edges = mats.own(brightness.toMat());
      Imgproc.morphologyEx(edges, edges, Imgproc.MORPH_GRADIENT, mats.own(Mat.ones(3, 3, 0)));
      Imgproc.dilate(edges, edges, mats.empty(), new Point(-1, -1), radius);
      return Grid.of(edges, 1);
    }
  }

  private static Grid root(Grid values, Resolution grid) {
    return Grid.of(values.size(), i -> Math.sqrt(Math.max(0, values.at(i)))).resized(grid);
  }

  /** One minus the structure term of SSIM: ZNCC, but for two flat windows, which are alike. */
  private static Grid textureDistance(Grid a, Grid b, Resolution grid) {
    Grid detailA = a.minus(a.blurred(2));
    Grid detailB = b.minus(b.blurred(2));
    Grid products = detailA.times(detailB).resized(grid).blurred(0.6);
    Grid squaresA = detailA.times(detailA).resized(grid).blurred(0.6);
    Grid squaresB = detailB.times(detailB).resized(grid).blurred(0.6);
    return Grid.of(
        grid,
        cell ->
            1
                - Correlation.structure(
                    products.at(cell), squaresA.at(cell), squaresB.at(cell), FLAT));
  }

  /** What still differs once unconstrained optical flow has explained all that it can. */
  private static void addAfterFlow(Cues cues, String name, LogPicture own, Mat fixed, Mat moving) {
    Resolution size = Pictures.resolution(fixed);
    Resolution grid = cues.grid();
    DISOpticalFlow solver = DISOpticalFlow.create(DISOpticalFlow.PRESET_FAST);
    try (Mats mats = new Mats()) {
      Mat flow = mats.empty();
      solver.setFinestScale(1);
      solver.calc(mats.own(Pictures.grey(fixed)), mats.own(Pictures.grey(moving)), flow);
      float[] shifts = Pictures.floats(flow);
      Grid length = Grid.of(size, i -> Math.abs(shifts[2 * i]) + Math.abs(shifts[2 * i + 1]));
      for (int i = 0; i < size.area(); i++) {
        int row = i / size.width();
        shifts[2 * i] += i % size.width();
        shifts[2 * i + 1] += row;
      }
      flow.put(0, 0, shifts);
      Mat moved = mats.empty();
      Imgproc.remap(moving, moved, flow, mats.empty(), Imgproc.INTER_LINEAR, Core.BORDER_REPLICATE);
      LogPicture other = LogPicture.of(moved).balancedTo(own, cues.get("pixels.valid"));
      cues.add(name + ".length", root(length, grid));
      cues.add(name + ".texture", textureDistance(own.brightness(), other.brightness(), grid));
      cues.add(name + ".chroma", Grid.of(size, i -> own.chromaDistance(i, other, i)));
      cues.add(
          name + ".brightness",
          Grid.of(size, i -> Math.abs(own.brightness().at(i) - other.brightness().at(i))));
    } finally {
      Reference.reachabilityFence(solver); // Or its finalizer may free it while it works.
    }
  }
}
