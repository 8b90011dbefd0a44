package cdetect.route.temporal;

import cdetect.imaging.Ignored;
import cdetect.network.Network;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.ContrastImage;
import cdetect.route.spatial.PatchMatches;
import cdetect.route.spatial.Patches;
import cdetect.work.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Spatial re-ranking: of the reference key frames around a guess, finds the one with which a target
 * key frame has the best {@link PatchMatches}.
 */
record Reranker(
    Traversal reference, Traversal target, Network dino, Ignored ignored, Workers workers) {
  /** How many key frames are tried on each side of the guess. */
  private static final int REACH = 2;

  /** How uncertain the place is, in seconds. */
  private static final double DEVIATION = 0.12;

  /** The frames with this share of the best evidence share the place between them. */
  private static final double NEAR_PEAK = 0.75;

  /** Patches take half a megabyte a frame, so only this many target frames are held at once. */
  private static final int BATCH = 16;

  /**
   * Returns an estimate for each of some key frames, by its index. It has no support where the
   * patches match no better than by chance.
   *
   * @param places the index of a reference key frame for every target key frame
   */
  Map<Integer, PositionEstimate> estimates(int[] keys, int[] places) {
    Map<Integer, PositionEstimate> estimates = new HashMap<>();
    for (int first = 0; first < keys.length; first += BATCH) {
      int[] batch = Arrays.copyOfRange(keys, first, Math.min(keys.length, first + BATCH));
      int[] nearby =
          Arrays.stream(batch).flatMap(key -> around(places[key])).sorted().distinct().toArray();
      List<Patches> known = patches(reference, ignored.inReference(), nearby);
      List<Patches> seen = patches(target, ignored, batch);
      PositionEstimate[] found = new PositionEstimate[batch.length];
      workers.forEach(
          batch.length,
          i -> {
            int[] tried = around(places[batch[i]]).toArray();
            List<PatchMatches> matches =
                Arrays.stream(tried)
                    .mapToObj(key -> known.get(Arrays.binarySearch(nearby, key)).match(seen.get(i)))
                    .toList();
            found[i] = peak(tried, matches);
          });
      IntStream.range(0, batch.length).forEach(i -> estimates.put(batch[i], found[i]));
    }
    return estimates;
  }

  private IntStream around(int place) {
    return IntStream.rangeClosed(
        Math.max(0, place - REACH), Math.min(reference.keys().size() - 1, place + REACH));
  }

  /** The centre of the evidence near its peak, which may lie between two key frames. */
  private PositionEstimate peak(int[] tried, List<PatchMatches> matches) {
    PatchMatches best =
        matches.stream().max(Comparator.comparingDouble(PatchMatches::evidence)).orElseThrow();
    if (best.confidence() == 0) {
      return PositionEstimate.none(reference.keys().get(tried[tried.length / 2]).time());
    }
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < tried.length; i++) {
      double weight = Math.max(0, matches.get(i).evidence() - NEAR_PEAK * best.evidence());
      sum += weight * reference.keys().get(tried[i]).time();
      weights += weight;
    }
    return new PositionEstimate(sum / weights, DEVIATION, best.pairs().size());
  }

  private List<Patches> patches(Traversal pass, Ignored hidden, int[] keys) {
    return new KeyPictures(pass, pass.video().size().atMost(ContrastImage.PIXELS), workers)
        .map(keys, picture -> new Patches(dino, picture, hidden));
  }
}
