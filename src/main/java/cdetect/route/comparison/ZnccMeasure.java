package cdetect.route.comparison;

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
  private static final double WINDOW = (2 * RADIUS + 1) * (2 * RADIUS + 1);
  private static final double FLAT = 1e-6;

  @Override
  public Grid between(Pair pair, Resolution scale) {
    Grid a = grey(pair.reference(), scale);
    Grid b = grey(pair.target(), scale);
    return Grid.of(scale, cell -> dissimilarity(a, b, cell % scale.width(), cell / scale.width()));
  }

  private static double dissimilarity(Grid a, Grid b, int x, int y) {
    double sumA = 0;
    double sumB = 0;
    double squaresA = 0;
    double squaresB = 0;
    double products = 0;
    for (int row = y - RADIUS; row <= y + RADIUS; row++) {
      for (int column = x - RADIUS; column <= x + RADIUS; column++) {
        int cell =
            mirror(row, a.size().height()) * a.size().width() + mirror(column, a.size().width());
        double p = a.at(cell);
        double q = b.at(cell);
        sumA += p;
        sumB += q;
        squaresA += p * p;
        squaresB += q * q;
        products += p * q;
      }
    }
    double varianceA = (squaresA - sumA * sumA / WINDOW) / WINDOW;
    double varianceB = (squaresB - sumB * sumB / WINDOW) / WINDOW;
    if (Math.max(varianceA, varianceB) < FLAT) {
      return 0;
    } // Two flat windows are alike.
    return 1 - (products - sumA * sumB / WINDOW) / WINDOW / Math.sqrt(varianceA * varianceB + FLAT);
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
