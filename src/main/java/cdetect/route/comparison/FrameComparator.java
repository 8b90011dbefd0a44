package cdetect.route.comparison;

import cdetect.model.Resolution;

/** Compares an aligned pair. Several threads may call it at once. */
public interface FrameComparator {
  /** Regions get boxes in frame number {@code frame}, at the size {@code shown}. */
  Comparison compare(Pair pair, int frame, Resolution shown);
}
