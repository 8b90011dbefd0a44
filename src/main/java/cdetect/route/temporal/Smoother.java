package cdetect.route.temporal;

import java.util.Arrays;

/**
 * Fits one smooth path to the estimates. An estimate far from its neighbours is dropped, a sudden
 * change of speed that the estimates insist on is kept, and where there is no estimate the path
 * leans on the descriptors' guess.
 */
final class Smoother {
  private static final double GUESS_DEVIATION = 0.6;
  private static final double VAGUEST_ESTIMATE = 0.2;
  private static final double SPIKE_SECONDS = 0.3;

  /** The usual change of speed, relative to the reference's, from one key frame to the next. */
  private static final double SPEED_CHANGE = 0.12;

  private Smoother() {}

  /** Returns a time in the reference for each time in the target. */
  static double[] smooth(double[] times, double[] guesses, PositionEstimate[] estimates) {
    double[] path = guesses;
    for (int round = 0; round < 12; round++) {
      double tolerance = Math.max(2, 30 / Math.pow(1.6, round));
      LeastSquares problem = new LeastSquares(times.length, 3);
      for (int i = 0; i < times.length; i++) {
        problem.expect(i, guesses[i], GUESS_DEVIATION);
        if (estimates[i].isVerified()
            && estimates[i].deviation() < VAGUEST_ESTIMATE
            && !isSpike(times, estimates, i)) {
          double deviation = Math.hypot(1.5 * estimates[i].deviation(), 0.02);
          double misfit = (estimates[i].time() - path[i]) / deviation / tolerance;
          problem.expect(i, estimates[i].time(), deviation * Math.pow(1 + misfit * misfit, 0.75));
        }
        if (i >= 2) {
          double before = 1 / Math.max(1e-3, times[i - 1] - times[i - 2]);
          double after = 1 / Math.max(1e-3, times[i] - times[i - 1]);
          double[] row = {before, -before - after, after};
          double change =
              LeastSquares.dot(row, Arrays.copyOfRange(path, i - 2, i + 1)) / SPEED_CHANGE;
          problem.add(
              i - 2, row, 0, 1 / (SPEED_CHANGE * SPEED_CHANGE * (1 + 0.36 * change * change)));
        }
      }
      path = problem.solve();
    }
    return path;
  }

  /**
   * A turn or a jump bends the path once or twice. Only a wrong estimate bends it out and straight
   * back.
   */
  private static boolean isSpike(double[] times, PositionEstimate[] estimates, int i) {
    if (i < 2 || i + 2 >= times.length) {
      return false;
    }
    double here = bulge(times, estimates, i);
    return Math.abs(here) > SPIKE_SECONDS
        && bulge(times, estimates, i - 1) / here < -0.3
        && bulge(times, estimates, i + 1) / here < -0.3;
  }

  private static double bulge(double[] times, PositionEstimate[] estimates, int i) {
    double share = (times[i] - times[i - 1]) / (times[i + 1] - times[i - 1]);
    return estimates[i].time()
        - (1 - share) * estimates[i - 1].time()
        - share * estimates[i + 1].time();
  }
}
