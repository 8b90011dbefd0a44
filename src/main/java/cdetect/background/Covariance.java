package cdetect.background;

/** A symmetric 3x3 matrix over blue, green and red. */
record Covariance(double bb, double gg, double rr, double bg, double br, double gr) {
  /** Gathers vectors. */
  static final class Sums {
    private int count;
    private double b;
    private double g;
    private double r;
    private double bb;
    private double gg;
    private double rr;
    private double bg;
    private double br;
    private double gr;

    void add(double blue, double green, double red) {
      count++;
      b += blue;
      g += green;
      r += red;
      bb += blue * blue;
      gg += green * green;
      rr += red * red;
      bg += blue * green;
      br += blue * red;
      gr += green * red;
    }

    Covariance covariance() {
      double share = 1.0 / Math.max(1, count);
      return new Covariance(
              bb - share * b * b,
              gg - share * g * g,
              rr - share * r * r,
              bg - share * b * g,
              br - share * b * r,
              gr - share * g * r)
          .times(1.0 / Math.max(1, count - 1));
    }
  }

  private Covariance times(double factor) {
    return new Covariance(
        bb * factor, gg * factor, rr * factor, bg * factor, br * factor, gr * factor);
  }

  Covariance diagonal() {
    return new Covariance(bb, gg, rr, 0, 0, 0);
  }

  /** A still, saturated or grey pixel has a singular covariance until it gets a ridge. */
  Covariance withRidge(double variance) {
    return new Covariance(bb + variance, gg + variance, rr + variance, bg, br, gr);
  }

  /** Adds one deviation along a direction. */
  Covariance stretchedBy(double b, double g, double r) {
    return new Covariance(bb + b * b, gg + g * g, rr + r * r, bg + b * g, br + b * r, gr + g * r);
  }

  /** The lower triangular root, row by row. */
  double[] cholesky() {
    double b = Math.sqrt(bb);
    double g = Math.sqrt(gg - bg * bg / bb);
    double mixed = (gr - br * bg / bb) / g;
    return new double[] {
      b, 0, 0, bg / b, g, 0, br / b, mixed, Math.sqrt(rr - br * br / bb - mixed * mixed)
    };
  }

  /**
   * Writes the inverse as a quadratic form, with its mixed terms doubled, and returns the
   * determinant.
   */
  double invertInto(float[] form, int at) {
    double determinant =
        bb * (gg * rr - gr * gr) + bg * (br * gr - bg * rr) + br * (bg * gr - br * gg);
    double inverse = 1 / determinant;
    form[at] = (float) ((gg * rr - gr * gr) * inverse);
    form[at + 1] = (float) ((bb * rr - br * br) * inverse);
    form[at + 2] = (float) ((bb * gg - bg * bg) * inverse);
    form[at + 3] = (float) (2 * (br * gr - bg * rr) * inverse);
    form[at + 4] = (float) (2 * (bg * gr - br * gg) * inverse);
    form[at + 5] = (float) (2 * (bg * br - bb * gr) * inverse);
    return determinant;
  }
}
