package cdetect.evaluation;

import static java.util.Objects.requireNonNull;

import cdetect.model.Match;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How close the matched reference frames are to the true ones. */
final class AlignmentScores {
  /** With fewer off-route frames than this, their rate would be noise. */
  private static final int LEAST_OFF_ROUTE = 5;

  private AlignmentScores() {}

  /** {@code referenceKeys} is empty if they are not known. */
  static Metrics.Matches of(
      List<Match> matches, List<@Nullable Integer> truth, double fps, int[] referenceKeys) {
    double[] errors =
        matches.stream()
            .filter(match -> truth.get(match.target()) != null)
            .mapToDouble(match ->
                match.reference() == null
                    ? Double.POSITIVE_INFINITY
                    : Math.abs(match.reference() - requireNonNull(truth.get(match.target()))))
            .toArray();
    double[] flagged =
        matches.stream()
            .filter(match -> truth.get(match.target()) == null)
            .mapToDouble(match -> match.reference() == null ? 1 : 0)
            .toArray();
    return new Metrics.Matches(
        Metrics.share(errors, error -> error / fps <= 0.5),
        Metrics.share(errors, error -> error / fps <= 0.1 + 1e-9),
        Metrics.share(errors, error -> error <= 2),
        flagged.length < LEAST_OFF_ROUTE ? null : Metrics.rate(Arrays.stream(flagged).average()),
        referenceKeys.length == 0 || errors.length == 0
            ? null
            : temporalError(matches, truth, referenceKeys));
  }

  /**
   * Equation 8 of Watanabe et al.: the error in reference key frames, with the truth widened by one
   * on each side. An on-route frame left unmatched fails every rate, and is left out of the mean.
   */
  static Metrics.TemporalError temporalError(
      List<Match> matches, List<@Nullable Integer> truth, int[] referenceKeys) {
    double[] errors =
        matches.stream()
            .filter(match -> truth.get(match.target()) != null)
            .mapToDouble(match ->
                match.reference() == null
                    ? Double.POSITIVE_INFINITY
                    : Math.max(
                        0,
                        Math.abs(
                                nearest(referenceKeys, match.reference())
                                    - nearest(
                                        referenceKeys, requireNonNull(truth.get(match.target()))))
                            - 1))
            .toArray();
    return new Metrics.TemporalError(
        Metrics.share(errors, error -> error == 0),
        Metrics.share(errors, error -> error <= 1),
        Metrics.share(errors, error -> error <= 2),
        Metrics.rate(Arrays.stream(errors).filter(Double::isFinite).average()));
  }

  /** The index of the key frame nearest to a frame; the earlier one in a tie. */
  static int nearest(int[] keys, int frame) {
    int found = Arrays.binarySearch(keys, frame);
    int after = Math.min(found >= 0 ? found : -found - 1, keys.length - 1);
    return after > 0 && frame - keys[after - 1] <= keys[after] - frame ? after - 1 : after;
  }
}
