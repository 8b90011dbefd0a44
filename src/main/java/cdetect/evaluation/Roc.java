package cdetect.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** Counts of 16-bit scores inside and outside the truth, from which the ROC curve follows. */
public final class Roc {
  private static final int LEVELS = 1 << 16;

  private final long[] positives = new long[LEVELS];
  private final long[] negatives = new long[LEVELS];

  /** One point of the curve. */
  public record Rates(double falsePositives, double truePositives) {}

  void add(int score, boolean positive) {
    (positive ? positives : negatives)[score]++;
  }

  /** The area under the curve; empty unless there are pixels of both kinds. */
  public OptionalDouble auc() {
    double below = 0;
    double wins = 0;
    double total = 0;
    for (int level = 0; level < LEVELS; level++) {
      wins += positives[level] * (below + negatives[level] / 2.0);
      below += (double) negatives[level];
      total += (double) positives[level];
    }
    return total == 0 || below == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(wins / total / below);
  }

  /** The curve, in steps fine enough to draw. */
  public List<Rates> curve() {
    double allPositives = (double) Math.max(1, Arrays.stream(positives).sum());
    double allNegatives = (double) Math.max(1, Arrays.stream(negatives).sum());
    List<Rates> curve = new ArrayList<>(List.of(new Rates(0, 0)));
    long hits = 0;
    long alarms = 0;
    for (int level = LEVELS - 1; level >= 0; level--) {
      hits += positives[level];
      alarms += negatives[level];
      Rates here = new Rates(alarms / allNegatives, hits / allPositives);
      Rates last = curve.get(curve.size() - 1);
      if (level == 0
          || here.falsePositives() + here.truePositives()
              > last.falsePositives() + last.truePositives() + 0.01) {
        curve.add(here);
      }
    }
    return curve;
  }

  /** The median score inside the truth over the median outside it; empty if that is undefined. */
  OptionalDouble medianRatio() {
    return median(positives) < 0 || median(negatives) <= 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) median(positives) / median(negatives));
  }

  private static int median(long[] counts) {
    int level = -1;
    for (long left = (Arrays.stream(counts).sum() + 1) / 2; left > 0; left -= counts[level]) {
      level++;
    }
    return level;
  }
}
