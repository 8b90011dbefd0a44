package cdetect.route.temporal;

import cdetect.imaging.Ignored;
import cdetect.network.Network;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.work.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Relocalisation where corners fail, as at night or with metres between frames: sequence-based
 * place recognition on {@link PlaceDescriptors}, verified and refined by the {@link Reranker}. What
 * the corners have settled stands, whether on the route or off it.
 */
record Relocaliser(
    Traversal reference, Traversal target, Network dino, Ignored ignored, Workers workers) {
  /** Describing both videos again is worth it for this share of the target, or this much of it. */
  private static final double LEAST_SHARE = 0.1;

  private static final double LEAST_SECONDS = 6;

  /** Where half the frames of a stretch have this many agreeing corners, corners work. */
  private static final int WORKING_SUPPORT = 24;

  /** A frame speaks for being on the route above this similarity, if its patches match too. */
  private static final double VERIFIED_SIMILARITY = 0.2;

  /** If they do not, above this one. */
  private static final double UNVERIFIED_SIMILARITY = 0.3;

  /** The similarity to spare that it takes to join or leave the route. */
  private static final double PER_SWITCH = 0.2;

  /** An estimate by corners is finer than one by patches, and is kept if it is this close. */
  private static final double AGREEING_SECONDS = 0.5;

  Trajectory recover(Trajectory first) {
    BitSet lost = lost(first);
    double seconds = lost.stream().mapToDouble(key -> target.spanOf(key).length()).sum();
    if (lost.cardinality() < LEAST_SHARE * target.keys().size() && seconds < LEAST_SECONDS) {
      return first;
    }
    List<KeyFrame> known = new PlaceDescriptors(dino, ignored.inReference(), workers).of(reference);
    List<KeyFrame> seen = new PlaceDescriptors(dino, ignored, workers).of(target);
    Similarities similarities = new Similarities(known, seen);
    int[] places = new ViterbiSearch(known, seen, similarities).run();

    double[] gains = new double[places.length];
    Arrays.setAll(
        gains,
        key ->
            lost.get(key)
                ? similarities.between(key, places[key]) - VERIFIED_SIMILARITY
                : first.onRoute().get(key) ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
    int[] doubtful =
        Segmentation.best(gains, PER_SWITCH).stream()
            .filter(key -> lost.get(key) || !first.estimates()[key].isVerified())
            .toArray();
    Map<Integer, PositionEstimate> found =
        new Reranker(reference, target, dino, ignored, workers).estimates(doubtful, places);
    lost.stream()
        .filter(key -> !found.containsKey(key) || !found.get(key).isVerified())
        .forEach(key -> gains[key] -= UNVERIFIED_SIMILARITY - VERIFIED_SIMILARITY);
    BitSet onRoute = Segmentation.best(gains, PER_SWITCH);

    double[] guesses = first.path().clone();
    PositionEstimate[] estimates = first.estimates().clone();
    for (int key = 0; key < places.length; key++) {
      PositionEstimate estimate = found.getOrDefault(key, PositionEstimate.none(0));
      if (lost.get(key) || estimate.isVerified()) {
        guesses[key] = known.get(places[key]).time();
        if (!estimates[key].isVerified()
            || Math.abs(estimates[key].time() - guesses[key]) > AGREEING_SECONDS) {
          estimates[key] = estimate.isVerified() ? estimate : PositionEstimate.none(guesses[key]);
        }
      }
    }
    double[] times = seen.stream().mapToDouble(KeyFrame::time).toArray();
    double[] path = Smoother.smooth(times, guesses, estimates);
    OnRoute.bridge(onRoute, times, path);
    return new Trajectory(path, estimates, onRoute);
  }

  /**
   * The key frames that show something, in stretches that are off the route for lack of corners.
   */
  private BitSet lost(Trajectory first) {
    BitSet lost = new BitSet();
    int count = target.keys().size();
    for (int start = first.onRoute().nextClearBit(0); start < count; ) {
      int resumed = first.onRoute().nextSetBit(start);
      int end = resumed < 0 ? count : resumed;
      long working =
          Arrays.stream(first.estimates(), start, end)
              .filter(estimate -> estimate.support() >= WORKING_SUPPORT)
              .count();
      if (2 * working <= end - start) {
        IntStream.range(start, end)
            .filter(key -> !target.keys().get(key).blank())
            .forEach(lost::set);
      }
      start = first.onRoute().nextClearBit(end);
    }
    return lost;
  }
}
