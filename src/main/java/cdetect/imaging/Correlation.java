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
   * From -1 to 1. {@code noise} is added to both variances, so what is flat correlates with
   * nothing.
   */
  public double value(double noise) {
    return count == 0 ? 0 : covariance() / deviations(noise);
  }

  /**
   * The structure term of SSIM (Wang et al., 2004): as {@link #value}, but two flat sets are alike.
   */
  public double structure(double noise) {
    return (covariance() + noise) / deviations(noise);
  }

  private double covariance() {
    return (products - sumA * sumB / count) / count;
  }

  private double deviations(double noise) {
    return Math.sqrt(
        (Math.max(0, squaresA - sumA * sumA / count) / count + noise)
            * (Math.max(0, squaresB - sumB * sumB / count) / count + noise));
  }
}
