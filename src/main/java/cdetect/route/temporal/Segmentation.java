package cdetect.route.temporal;

import java.util.BitSet;

/** Labels a sequence on or off by a two-state Viterbi search, in which each switch has a price. */
final class Segmentation {
  private Segmentation() {}

  /**
   * Returns the labels with the most gain. The sequence starts and ends off, so a stretch must pay
   * for two switches wherever it lies.
   *
   * @param gains what each item adds when it is on; an infinite one estimates its label
   */
  static BitSet best(double[] gains, double perSwitch) {
    // With two states, only the lead of the best labelling that ends on matters.
    double[] leads = new double[gains.length];
    double lead = -perSwitch;
    for (int i = 0; i < gains.length; i++) {
      leads[i] = lead + gains[i];
      lead = Math.clamp(leads[i], -perSwitch, perSwitch);
    }
    BitSet on = new BitSet();
    for (int i = gains.length - 1; i >= 0; i--) {
      on.set(i, leads[i] > (on.get(i + 1) ? -perSwitch : perSwitch));
    }
    return on;
  }
}
