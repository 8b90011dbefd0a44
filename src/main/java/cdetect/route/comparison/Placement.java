package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.imaging.Grid;
import java.util.Arrays;

/**
 * Where a candidate lies. At the edge of what both frames show, the networks lack context and the
 * flow is least sure, so most of what differs there is not real. Large candidates gain a little,
 * because parts of them pass for their surroundings.
 */
final class Placement {
  /** A candidate with this share of the picture is large. */
  private static final double LARGE = 0.1;

  private final Grid nearEdge;

  /** {@code valid} is the share of each cell that both frames show. */
  Placement(Grid valid) {
    Grid around = valid.blurred(1.5);
    nearEdge =
        Grid.of(
            valid.size(),
            cell -> 1 - around.at(cell) + (valid.size().around(cell, 1).length < 9 ? 1 : 0));
  }

  /** What to add to a candidate's score. */
  double bonus(Blob blob) {
    return 0.05 * Math.min(1, blob.cells().length / (LARGE * blob.grid().area()))
        - 0.3 * Arrays.stream(blob.cells()).mapToDouble(nearEdge::at).average().orElseThrow();
  }
}
