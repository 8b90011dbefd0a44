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

  static void addRates(
      Figures figures, List<Match> matches, List<@Nullable Integer> truth, double fps) {
    double[] errors =
        matches.stream()
            .filter(match -> truth.get(match.target()) != null)
            .mapToDouble(match ->
                match.reference() == null
                    ? Double.POSITIVE_INFINITY
                    : Math.abs(match.reference() - requireNonNull(truth.get(match.target()))))
            .toArray();
    figures.rate("within500ms", Figures.share(errors, error -> error / fps <= 0.5));
    figures.rate("within100ms", Figures.share(errors, error -> error / fps <= 0.1 + 1e-9));
    figures.rate("within2frames", Figures.share(errors, error -> error <= 2));
    double[] flagged =
        matches.stream()
            .filter(match -> truth.get(match.target()) == null)
            .mapToDouble(match -> match.reference() == null ? 1 : 0)
            .toArray();
    if (flagged.length >= LEAST_OFF_ROUTE) {
      figures.rate("offRouteFlagged", Arrays.stream(flagged).average());
    }
  }

  /**
   * Equation 8 of Watanabe et al.: the error in reference key frames, with the truth widened by one
   * on each side. An on-route frame left unmatched fails every rate, and is left out of the mean.
   */
  static Figures temporalError(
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
    Figures figures = new Figures();
    figures.rate("exact", Figures.share(errors, error -> error == 0));
    figures.rate("atMost1", Figures.share(errors, error -> error <= 1));
    figures.rate("atMost2", Figures.share(errors, error -> error <= 2));
    figures.rate("mean", Arrays.stream(errors).filter(Double::isFinite).average());
    return figures;
  }

  /** The index of the key frame nearest to a frame; the earlier one in a tie. */
  static int nearest(int[] keys, int frame) {
    int found = Arrays.binarySearch(keys, frame);
    int after = Math.min(found >= 0 ? found : -found - 1, keys.length - 1);
    return after > 0 && frame - keys[after - 1] <= keys[after] - frame ? after - 1 : after;
  }
}
