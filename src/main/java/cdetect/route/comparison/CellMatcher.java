package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.network.FeatureMap;

/**
 * Compares each cell of two feature maps with the cells near it in the other, which absorbs
 * parallax.
 */
final class CellMatcher {
  /**
   * One minus the cosine of the best match, in each direction.
   *
   * @param added high where the target has something that the reference lacks
   * @param removed high where the reference has something that the target lacks
   */
  record Distances(Grid added, Grid removed) {
    Grid worse() {
      return Grid.of(added.size(), cell -> Math.max(added.at(cell), removed.at(cell)));
    }
  }

  private final FeatureMap reference;
  private final FeatureMap target;
  private final Grid referenceLengths;
  private final Grid targetLengths;
  private final double constant;

  /**
   * The cosine of two nearly empty vectors, such as a bare wall's, is noise. {@code softness}
   * appends a constant channel of that many mean lengths, which keeps it near 1.
   */
  CellMatcher(Pair.Features features, double softness) {
    reference = features.reference();
    target = features.target();
    constant =
        Math.pow(softness * (lengths(reference, 0).mean() + lengths(target, 0).mean()) / 2, 2)
            + 1e-9;
    referenceLengths = lengths(reference, constant);
    targetLengths = lengths(target, constant);
  }

  private static Grid lengths(FeatureMap map, double constant) {
    return Grid.of(map.size(), cell -> Math.sqrt(map.dot(cell, map, cell) + constant));
  }

  private float distance(int targetCell, int referenceCell) {
    return (float)
        Math.max(
            0,
            1
                - (target.dot(targetCell, reference, referenceCell) + constant)
                    / (targetLengths.at(targetCell) * referenceLengths.at(referenceCell)));
  }

  Distances within(int radius) {
    Grid added = Grid.of(target.size(), cell -> 1);
    Grid removed = Grid.of(target.size(), cell -> 1);
    for (int cell = 0; cell < target.size().area(); cell++) {
      for (int near : target.size().around(cell, radius)) {
        float distance = distance(cell, near);
        added.values()[cell] = Math.min(added.at(cell), distance);
        removed.values()[near] = Math.min(removed.at(near), distance);
      }
    }
    return new Distances(added, removed);
  }
}
