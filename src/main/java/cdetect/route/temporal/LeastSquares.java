package cdetect.route.temporal;

/** A linear least-squares problem, gathered row by row, whose matrix may be a narrow band. */
final class LeastSquares {
  private final int band;

  /** The normal matrix's upper band: {@code normal[i][d]} is the entry at row i, column i + d. */
  private final double[][] normal;

  private final double[] right;

  /** No row may span more than {@code band} unknowns. */
  LeastSquares(int unknowns, int band) {
    this.band = band;
    this.normal = new double[unknowns][band];
    this.right = new double[unknowns];
  }

  /** Asks that the unknowns from {@code first} on, multiplied by a row, come to a value. */
  void add(int first, double[] row, double value, double weight) {
    for (int i = 0; i < row.length; i++) {
      right[first + i] += weight * row[i] * value;
      for (int j = i; j < row.length; j++) {
        normal[first + i][j - i] += weight * row[i] * row[j];
      }
    }
  }

  /** Asks that one unknown be near a value, give or take a deviation. */
  void expect(int unknown, double value, double deviation) {
    add(unknown, new double[] {1}, value, 1 / (deviation * deviation));
  }

  /** Solves by elimination, which uses the problem up. */
  double[] solve() {
    int count = right.length;
    for (int i = 0; i < count; i++) {
      for (int d = 1; d < band && i + d < count; d++) {
        double factor = normal[i][d] / normal[i][0];
        right[i + d] -= factor * right[i];
        for (int e = d; e < band; e++) {
          normal[i + d][e - d] -= factor * normal[i][e];
        }
      }
    }
    double[] solution = right.clone();
    for (int i = count - 1; i >= 0; i--) {
      for (int d = 1; d < band && i + d < count; d++) {
        solution[i] -= normal[i][d] * solution[i + d];
      }
      solution[i] /= normal[i][0];
    }
    return solution;
  }

  /** After {@link #solve}: the standard deviation of the last unknown. */
  double lastDeviation() {
    return 1 / Math.sqrt(normal[normal.length - 1][0]);
  }

  static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
