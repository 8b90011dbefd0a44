package cdetect.route.temporal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Decides which key frames are on the route. No single frame can tell: another corridor of the same
 * building fits the geometry as well as the right one, and at dusk the right one hardly looks
 * alike. But a camera cannot leave the route without a break, where geometry fails or the path
 * leaps. So the path is cut at its breaks, the best-supported leg is believed, and each other leg
 * must earn it.
 */
final class OnRoute {
  /** A leg whose frames are this alike to the reference's needs no other evidence. */
  private static final double CONVINCING_SIMILARITY = 0.33;

  /** Nor does one with this many agreeing points a frame. */
  private static final double CONVINCING_SUPPORT = 90;

  /** A leg that fits the geometry needs this share of the best leg's similarity. */
  private static final double SHARE_OF_BEST = 0.7;

  private static final int AMPLE_SUPPORT = 40;
  private static final double LEAP_SECONDS = 1.5;

  /** Blur, or something in front of the lens, may hide the route for this long. */
  private static final double BRIDGE_SECONDS = 3;

  /**
   * For this long, if the route goes on afterwards from about where the camera should have got to.
   */
  private static final double STEADY_BRIDGE_SECONDS = 6;

  /**
   * One failed frame is no break if the next estimate is this close to where the pace before it
   * leads.
   */
  private static final double ON_PACE_SECONDS = 0.35;

  private record Leg(int first, int end, boolean verified, double similarity, double support) {
    /** One or two frames can look alike by chance, so a short leg's similarity is discounted. */
    double provenSimilarity() {
      return similarity * (end - first) / (end - first + 0.7);
    }

    double evidence() {
      return verified ? (end - first) * (Math.max(0, similarity) + support / 1000) : 0;
    }
  }

  private OnRoute() {}

  /** Each array has an entry per target key frame; {@code path} is in the reference's time. */
  static BitSet decide(
      double[] times, double[] path, PositionEstimate[] estimates, double[] similarities) {
    List<Leg> legs = legs(times, path, estimates, similarities);
    Leg best = Collections.max(legs, Comparator.comparingDouble(Leg::evidence));
    BitSet on = new BitSet();
    for (Leg leg : legs) {
      boolean asGoodAsBest =
          leg.verified()
              && (leg.equals(best)
                  || leg.provenSimilarity() >= SHARE_OF_BEST * best.provenSimilarity());
      on.set(
          leg.first(),
          leg.end(),
          asGoodAsBest
              || leg.similarity() >= CONVINCING_SIMILARITY
              || leg.support() >= CONVINCING_SUPPORT);
    }
    bridge(on, times, path);
    return on;
  }

  /** Puts short gaps between stretches that are on the route on it too. */
  static void bridge(BitSet on, double[] times, double[] path) {
    for (int gap = on.nextClearBit(Math.max(0, on.nextSetBit(0)));
        on.nextSetBit(gap) >= 0;
        gap = on.nextClearBit(on.nextSetBit(gap))) {
      int resumed = on.nextSetBit(gap);
      double seconds = times[resumed] - times[gap];
      boolean steady =
          Math.abs(Math.log((path[resumed] - path[gap - 1]) / (times[resumed] - times[gap - 1])))
              < Math.log(2);
      on.set(gap, resumed, seconds <= (steady ? STEADY_BRIDGE_SECONDS : BRIDGE_SECONDS));
    }
  }

  private static List<Leg> legs(
      double[] times, double[] path, PositionEstimate[] estimates, double[] similarities) {
    List<Leg> legs = new ArrayList<>();
    IntPredicate holds = i -> holds(estimates, i) || isStumble(times, path, estimates, i);
    int first = 0;
    for (int i = 1; i <= times.length; i++) {
      if (i == times.length
          || holds.test(i) != holds.test(first)
          || Math.abs(path[i] - path[i - 1] - (times[i] - times[i - 1]))
              > LEAP_SECONDS * Math.max(1, 2 * (times[i] - times[i - 1]))) {
        legs.add(
            new Leg(
                first,
                i,
                holds.test(first),
                Arrays.stream(similarities, first, i).average().orElseThrow(),
                Arrays.stream(estimates, first, i)
                    .mapToInt(PositionEstimate::support)
                    .average()
                    .orElseThrow()));
        first = i;
      }
    }
    return legs;
  }

  /** Whether geometry holds at a frame: enough points agree, and their number has not collapsed. */
  private static boolean holds(PositionEstimate[] estimates, int i) {
    int[] before =
        Arrays.stream(estimates, Math.max(0, i - 5), i + 1)
            .mapToInt(PositionEstimate::support)
            .sorted()
            .toArray();
    return estimates[i].isVerified()
        && estimates[i].support() >= Math.min(AMPLE_SUPPORT, before[before.length / 2] / 3.0);
  }

  private static boolean isStumble(
      double[] times, double[] path, PositionEstimate[] estimates, int i) {
    if (i < 3 || i + 1 == times.length || !holds(estimates, i - 1) || !holds(estimates, i + 1)) {
      return false;
    }
    double pace = (path[i - 1] - path[i - 3]) / (times[i - 1] - times[i - 3]);
    return Math.abs(path[i - 1] + pace * (times[i + 1] - times[i - 1]) - estimates[i + 1].time())
        < ON_PACE_SECONDS;
  }
}
