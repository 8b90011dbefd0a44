package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;

/**
 * Measures how much two aligned pictures differ, at one scale. Several threads may call it at once.
 */
public interface Measure {
  /** Returns a dissimilarity from 0 to 2 for each cell. */
  Grid between(Pair pair, Resolution scale);
}
