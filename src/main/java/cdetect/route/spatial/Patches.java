package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Layer;
import cdetect.network.Network;
import cdetect.network.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * DINOv2's patch tokens as dense descriptors, matched as mutual nearest neighbours. They survive
 * night, blur and a change of season, where corners do not. The tokens are high-pass filtered over
 * the grid: their smooth part says "sky" or "lower left", which unrelated pictures share.
 */
public final class Patches {
  private static final int SIDE = 14;
  private static final int PIXELS = 336 * 196;

  /** The deviation of the blur that is taken off, in patches. */
  private static final double SURROUNDINGS = 2;

  /** A patch whose grey levels deviate by less than this has only its position to match by. */
  private static final double LEAST_CONTRAST = 1.5;

  /** So has one of mere noise, of whose contrast a slight blur leaves less than this share. */
  private static final double NOISE_LEFT = 0.3;

  private final Resolution grid;
  private final Homography toTexture;
  private final float[][] tokens;
  private final int[] usable;

  /** The picture stays the caller's. */
  public Patches(Network dino, Mat picture, Ignored ignored) {
    Resolution size = Pictures.resolution(picture);
    try (Mats mats = new Mats()) {
      Mat small =
          mats.own(
              Exposure.lifted(mats.own(Pictures.resized(picture, size.withArea(PIXELS, SIDE)))));
      ignored.blank(small);
      FeatureMap features = dino.features(small, Layer.PATCHES).get(0);
      grid = features.size();
      toTexture = Homography.scaling(grid, ContrastImage.sizeFor(size));
      tokens = highPassed(features);
      Grid grey = Grid.of(mats.own(Pictures.grey(small)), 1);
      Grid contrast = contrast(grey, grid);
      Grid coarse = contrast(grey.blurred(1.5), grid);
      Grid hidden = Grid.of(mats.own(ignored.mask(grey.size())), 1).resized(grid);
      usable =
          hidden
              .cells()
              .filter(cell -> hidden.at(cell) == 0)
              .filter(cell ->
                  coarse.at(cell) > Math.max(LEAST_CONTRAST, NOISE_LEFT * contrast.at(cell)))
              .toArray();
    }
  }

  /** The deviation of the grey levels in each cell. */
  private static Grid contrast(Grid grey, Resolution grid) {
    Grid mean = grey.resized(grid);
    Grid squares = grey.times(grey).resized(grid);
    return Grid.of(
        grid, cell -> Math.sqrt(Math.max(0, squares.at(cell) - mean.at(cell) * mean.at(cell))));
  }

  private static float[][] highPassed(FeatureMap features) {
    int channels = features.channels();
    float[] smooth;
    try (Mats mats = new Mats()) {
      Mat map = mats.own(new Mat(Pictures.size(features.size()), CvType.CV_32FC(channels)));
      map.put(0, 0, features.values());
      Imgproc.GaussianBlur(map, map, new Size(), SURROUNDINGS);
      smooth = Pictures.floats(map);
    }
    float[][] tokens = new float[features.size().area()][channels];
    for (int cell = 0; cell < tokens.length; cell++) {
      for (int c = 0; c < channels; c++) {
        tokens[cell][c] = features.values()[cell * channels + c] - smooth[cell * channels + c];
      }
      Vectors.normalise(tokens[cell]);
    }
    return tokens;
  }

  /** Pairs the patches that are each other's nearest, and keeps those that move together. */
  public PatchMatches match(Patches other) {
    int[] nearest = new int[tokens.length];
    int[] nearestBack = new int[other.tokens.length];
    float[] best = new float[nearest.length];
    float[] bestBack = new float[nearestBack.length];
    for (int here : usable) {
      for (int there : other.usable) {
        float cosine = Vectors.dot(tokens[here], other.tokens[there]);
        if (cosine > best[here]) {
          best[here] = cosine;
          nearest[here] = there;
        }
        if (cosine > bestBack[there]) {
          bestBack[there] = cosine;
          nearestBack[there] = here;
        }
      }
    }
    List<PatchMatches.Pair> pairs = new ArrayList<>();
    for (int here : usable) {
      if (best[here] > 0 && nearestBack[nearest[here]] == here) {
        pairs.add(
            new PatchMatches.Pair(
                toTexture.apply(here % grid.width(), Math.floorDiv(here, grid.width())),
                other.peak(tokens[here], nearest[here]),
                best[here]));
      }
    }
    return PatchMatches.coherent(pairs, toTexture.m()[0]);
  }

  /** Where a token fits best around a cell, to a fraction of a patch, in the texture's pixels. */
  private Point peak(float[] token, int cell) {
    int column = cell % grid.width();
    int row = cell / grid.width();
    return toTexture.apply(
        column + (column > 0 && column < grid.width() - 1 ? offset(token, cell, 1) : 0),
        row + (row > 0 && row < grid.height() - 1 ? offset(token, cell, grid.width()) : 0));
  }

  /** The vertex of the parabola through a cell's cosine and those of two opposite neighbours. */
  private double offset(float[] token, int cell, int step) {
    double before = Vectors.dot(token, tokens[cell - step]);
    double after = Vectors.dot(token, tokens[cell + step]);
    double bend = 2 * Vectors.dot(token, tokens[cell]) - before - after;
    return bend > 0 ? Math.clamp((after - before) / (2 * bend), -0.5, 0.5) : 0;
  }
}
