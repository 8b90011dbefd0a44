package cdetect.route.comparison;

import cdetect.model.Resolution;
import java.util.List;
import java.util.Optional;

/** Compares a target frame with the reference. Several threads may call it at once. */
public interface FrameComparator {
  /** Another reference frame near the matched one. */
  interface Neighbour {
    /** Lays the target frame over it, which takes a while and may fail. */
    Optional<Pair> register();
  }

  /** Regions get boxes in frame number {@code frame}, at the size {@code shown}. */
  Comparison compare(Pair pair, List<Neighbour> neighbours, int frame, Resolution shown);

  /** What stands for a pair that could not be registered. Nothing in it counts as compared. */
  Comparison unregistered(Pair pair, Resolution shown);

  boolean usesNeighbours();
}
