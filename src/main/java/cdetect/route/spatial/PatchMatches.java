package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import java.util.List;
import org.opencv.core.Point;

/**
 * Matches of {@link Patches} that pass a motion coherence test: a true match has neighbours that
 * move as it does, and a false one has not. Unlike a single homography, that allows any parallax.
 *
 * @param side of a patch, in the pixels of a {@link ContrastImage}
 */
public record PatchMatches(List<Pair> pairs, double side) {
  /** How near a neighbour is, and how much its shift may differ, in patches. */
  private static final double REACH = 3.5;

  private static final double TOLERANCE = 1.25;
  private static final int LEAST_NEIGHBOURS = 3;

  /** The nearest patch of an unrelated picture is about this alike. */
  private static final double CHANCE_COSINE = 0.4;

  /** Unrelated pictures stay below the first {@link #evidence}; the second leaves no doubt. */
  private static final double CHANCE_EVIDENCE = 4;

  private static final double SURE_EVIDENCE = 30;

  /** A match this many patches from the homography is of a thing that has moved. */
  private static final double MOST_PARALLAX = 3;

  /** Wide blurs only: the matches are sparse, and too rough to follow one by one. */
  private static final double[][] SPREADING = {{14, 0.002}, {5, 0.01}};

  /** A point of each picture's {@link ContrastImage}, and how alike their patches are. */
  record Pair(Point from, Point to, double cosine) {
    private boolean movesWith(Pair other, double side) {
      double x = other.from.x - from.x;
      double y = other.from.y - from.y;
      return Math.hypot(x, y) < REACH * side
          && Math.hypot(other.to.x - to.x - x, other.to.y - to.y - y) < TOLERANCE * side;
    }
  }

  static PatchMatches coherent(List<Pair> pairs, double side) {
    return new PatchMatches(
        pairs.stream()
            .filter(pair ->
                pairs.stream().filter(other -> pair.movesWith(other, side)).count()
                    > LEAST_NEIGHBOURS)
            .toList(),
        side);
  }

  /** The matches, each counted by how much more alike its patches are than chance makes them. */
  public double evidence() {
    return pairs.stream().mapToDouble(pair -> Math.max(0, pair.cosine() - CHANCE_COSINE)).sum();
  }

  /** From 0, for what unrelated pictures give, to 1. */
  public double confidence() {
    return Math.clamp((evidence() - CHANCE_EVIDENCE) / (SURE_EVIDENCE - CHANCE_EVIDENCE), 0, 1);
  }

  /** Whether there is little evidence even for chance. */
  boolean areUnrelated() {
    return evidence() < CHANCE_EVIDENCE / 2;
  }

  /** The matches that a warp bears out. */
  PatchMatches following(Warp warp) {
    return new PatchMatches(
        pairs.stream()
            .filter(pair -> {
              Point end = warp.apply(pair.from());
              return Math.hypot(end.x - pair.to().x, end.y - pair.to().y) < TOLERANCE * side;
            })
            .toList(),
        side);
  }

  /** Gives a warp the smooth shifts that lead it towards the matches: the coarse parallax. */
  Warp bend(Warp flat) {
    Resolution grid = flat.shiftX().size();
    Homography back = flat.homography().inverse();
    Warp sparse = Warp.of(flat.size(), flat.homography());
    Grid known = new Grid(grid);
    for (Pair pair : pairs) {
      Point end = back.apply(pair.to().x, pair.to().y);
      double x = end.x - pair.from().x;
      double y = end.y - pair.from().y;
      if (Math.hypot(x, y) < MOST_PARALLAX * side) {
        int cell = sparse.cellAt(pair.from());
        sparse.shiftX().values()[cell] = (float) x;
        sparse.shiftY().values()[cell] = (float) y;
        known.values()[cell] = 1;
      }
    }
    return sparse.withShifts(shift -> NormalisedConvolution.fill(shift, known, SPREADING));
  }

  Correspondences points() {
    return new Correspondences(
        pairs.stream().map(Pair::from).toList(), pairs.stream().map(Pair::to).toList());
  }
}
