package cdetect.imaging;

/** Gathers pairs of numbers for their zero-mean normalised cross-correlation (ZNCC). */
public final class Correlation {
  private int count;
  private double sumA;
  private double sumB;
  private double squaresA;
  private double squaresB;
  private double products;

  /** Of two grids of one size. */
  public static Correlation of(Grid a, Grid b) {
    Correlation correlation = new Correlation();
    for (int cell = 0; cell < a.values().length; cell++) {
      correlation.add(a.at(cell), b.at(cell));
    }
    return correlation;
  }

  public void add(double a, double b) {
    count++;
    sumA += a;
    sumB += b;
    squaresA += a * a;
    squaresB += b * b;
    products += a * b;
  }

  public int count() {
    return count;
  }

  /**
   * From -1 to 1. {@code flat} is added to the variances' product, so what is flat correlates with
   * nothing.
   */
  public double value(double flat) {
    return count == 0 ? 0 : covariance() / Math.sqrt(varianceA() * varianceB() + flat);
  }

  /**
   * The structure term of SSIM (Wang et al., 2004): as {@link #value}, but two flat sets are alike.
   */
  public double structure(double noise) {
    return structure(covariance(), varianceA(), varianceB(), noise);
  }

  public static double structure(
      double covariance, double varianceA, double varianceB, double noise) {
    return (covariance + noise) / Math.sqrt((varianceA + noise) * (varianceB + noise));
  }

  public double greaterVariance() {
    return Math.max(varianceA(), varianceB());
  }

  private double covariance() {
    return (products - sumA * sumB / count) / count;
  }

  private double varianceA() {
    return (squaresA - sumA * sumA / count) / count;
  }

  private double varianceB() {
    return (squaresB - sumB * sumB / count) / count;
  }
}
