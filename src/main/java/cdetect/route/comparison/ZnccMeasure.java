package cdetect.route.comparison;

import cdetect.imaging.Correlation;
import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import org.opencv.core.Mat;

/**
 * The paper's baseline: one minus the zero-mean normalised cross-correlation of 5x5 grey windows.
 */
public final class ZnccMeasure implements Measure {
  private static final int RADIUS = 2;
  private static final double FLAT = 1e-6;

  @Override
  public Grid between(Pair pair, Resolution scale) {
    Grid a = grey(pair.reference(), scale);
    Grid b = grey(pair.target(), scale);
    return Grid.of(scale, cell -> dissimilarity(a, b, cell % scale.width(), cell / scale.width()));
  }

  private static double dissimilarity(Grid a, Grid b, int x, int y) {
    Correlation window = new Correlation();
    for (int row = y - RADIUS; row <= y + RADIUS; row++) {
      for (int column = x - RADIUS; column <= x + RADIUS; column++) {
        int cell =
            mirror(row, a.size().height()) * a.size().width() + mirror(column, a.size().width());
        window.add(a.at(cell), b.at(cell));
      }
    }
    // Two flat windows are alike.
    return window.greaterVariance() < FLAT ? 0 : 1 - window.value(FLAT);
  }

  private static int mirror(int position, int length) {
    return position < length ? Math.abs(position) : 2 * (length - 1) - position;
  }

  private static Grid grey(Mat picture, Resolution scale) {
    try (Mats mats = new Mats()) {
      return Grid.of(mats.own(Pictures.resized(mats.own(Pictures.grey(picture)), scale)), 1);
    }
  }
}
