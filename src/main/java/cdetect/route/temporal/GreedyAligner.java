package cdetect.route.temporal;

import cdetect.model.Match;
import cdetect.model.Words;
import cdetect.network.Vectors;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.work.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Equations 1 to 3 of Watanabe et al.: each target key frame takes the most similar reference key
 * frame, from {@code back} before the last match to {@code front} after it.
 */
public record GreedyAligner(int back, int front) implements TemporalAligner {
  /**
   * The window has lost the route when this many of the last {@link #RECENT} matches lie on its far
   * edge.
   */
  private static final int EDGE_HITS = 4;

  private static final int RECENT = 12;

  @Override
  public Alignment align(Traversal reference, Traversal target, Progress progress) {
    List<KeyFrame> places = reference.keys();
    List<Match> matches = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    int previous = 0;
    int edgeHits = 0;
    for (KeyFrame key : target.keys()) {
      int edge = matches.isEmpty() ? front - 1 : previous + front;
      int best =
          mostSimilar(key, places, Math.max(0, previous - back), Math.min(edge, places.size() - 1));
      edgeHits =
          (edgeHits << 1 | (best == edge && edge < places.size() - 1 ? 1 : 0))
              & ((1 << RECENT) - 1);
      if (warnings.isEmpty() && Integer.bitCount(edgeHits) >= EDGE_HITS) {
        warnings.add(
            "alignment is lost from about "
                + Words.clock(key.time())
                + ": the search window keeps hitting its edge. Try a lower --similarity, such as 0.98, or a larger --front");
      }
      matches.add(new Match(key.number(), key.blank() ? null : places.get(best).number()));
      previous = best;
    }
    return new Alignment(matches, warnings);
  }

  private static int mostSimilar(KeyFrame key, List<KeyFrame> places, int first, int last) {
    return IntStream.rangeClosed(first, last)
        .boxed()
        .max(
            Comparator.comparingDouble(
                place -> Vectors.dot(key.descriptor(), places.get(place).descriptor())))
        .orElseThrow();
  }
}
