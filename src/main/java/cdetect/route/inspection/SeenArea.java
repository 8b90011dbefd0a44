package cdetect.route.inspection;

import static cdetect.route.inspection.Footprint.GRID;

import cdetect.model.Resolution;
import cdetect.route.compression.CameraMotion;
import cdetect.route.spatial.Homography;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Point;

/**
 * How much of the scene in each moment of one video was compared, then or in a frame nearby. Each
 * compared area is carried along the camera's motion, so a border that one frame loses and the next
 * one shows costs nothing, and a strip that no frame shows does.
 */
final class SeenArea {
  /** From further away than this, things look too different for a view to vouch for them. */
  private static final double REACH_SECONDS = 1.2;

  /** A picture that has moved by less than this share of its size still shows the same view. */
  private static final double SAME_VIEW = 0.1;

  /** A smaller loss is the rim that registration and the coarse grid leave. */
  private static final double RIM = 0.05;

  /** Near things leave the picture faster than its motion says, so a small loss must also last. */
  private static final double BORDER = 0.12;

  private static final double BRIEF_SECONDS = 0.5;

  private static final Resolution UNIT = new Resolution(1, 1);

  private final CameraMotion motion;
  private final BitSet[] seen;

  /** The distance that the picture has moved by each sample, in shares of its size. */
  private final double[] travel;

  private final BitSet excused;

  /**
   * Carries each view to the moments around it.
   *
   * @param views the compared cells, by time
   * @param excused cells of every frame that nobody needs to vouch for
   * @param timeless whether one view does for as long as the camera stands, as in a reference
   */
  SeenArea(CameraMotion motion, Map<Double, BitSet> views, BitSet excused, boolean timeless) {
    this.motion = motion;
    this.excused = excused;
    seen = IntStream.range(0, motion.samples()).mapToObj(_ -> new BitSet()).toArray(BitSet[]::new);
    travel = new double[motion.samples()];
    for (int i = 1; i < travel.length; i++) {
      travel[i] = travel[i - 1] + length(motion.steps()[i - 1]);
    }
    Map<Integer, BitSet> bySample = new HashMap<>();
    views.forEach((time, cells) ->
        bySample.computeIfAbsent(motion.sampleAt(time), _ -> new BitSet()).or(cells));
    bySample.forEach((sample, cells) -> {
      seen[sample].or(cells);
      for (int direction : new int[] {-1, 1}) {
        carry(sample, direction, bySample, timeless);
      }
    });
  }

  /** From 0 to 1. */
  double shareAt(int sample) {
    double share = exactShare(sample);
    if (share > 1 - BORDER) {
      double time = motion.times()[sample];
      share =
          IntStream.rangeClosed(
                  motion.sampleAt(time - BRIEF_SECONDS), motion.sampleAt(time + BRIEF_SECONDS))
              .mapToDouble(this::exactShare)
              .max()
              .orElseThrow();
    }
    return share > 1 - RIM ? 1 : share;
  }

  private double exactShare(int sample) {
    BitSet counted = (BitSet) seen[sample].clone();
    counted.andNot(excused);
    return counted.cardinality() / Math.max(1.0, GRID.area() - excused.cardinality());
  }

  /** Whether the camera as good as stands between two times. */
  boolean stands(double from, double to) {
    return Math.abs(travel[motion.sampleAt(to)] - travel[motion.sampleAt(from)]) < SAME_VIEW;
  }

  private void carry(int origin, int direction, Map<Integer, BitSet> views, boolean timeless) {
    BitSet cells = views.getOrDefault(origin, new BitSet());
    double start = motion.times()[origin];
    Homography toOrigin = Homography.scaling(UNIT, UNIT);
    boolean sole = timeless;
    for (int i = origin + direction; i >= 0 && i < seen.length; i += direction) {
      Homography step = motion.steps()[Math.min(i, i - direction)];
      double time = motion.times()[i];
      sole &= !views.containsKey(i) && stands(start, time);
      if (step == null || (Math.abs(time - start) > REACH_SECONDS && !sole)) {
        return;
      }
      toOrigin = (direction > 0 ? step.inverse() : step).then(toOrigin);
      mark(seen[i], cells, toOrigin);
    }
  }

  private static void mark(BitSet seen, BitSet cells, Homography toCells) {
    Homography map =
        Homography.scaling(GRID, UNIT).then(toCells).then(Homography.scaling(UNIT, GRID));
    for (int cell = seen.nextClearBit(0); cell < GRID.area(); cell = seen.nextClearBit(cell + 1)) {
      Point at = map.apply(cell % GRID.width(), Math.floorDiv(cell, GRID.width()));
      long x = Math.round(at.x);
      long y = Math.round(at.y);
      if (x >= 0 && x < GRID.width() && y >= 0 && y < GRID.height()) {
        seen.set(cell, cells.get((int) (y * GRID.width() + x)));
      }
    }
  }

  /** How far a step moves the corner that moves most; a whole picture if it is not known. */
  private static double length(@Nullable Homography step) {
    Homography toCorner = new Homography(new double[] {1, 0, -0.5, 0, 1, -0.5, 0, 0, 1});
    return step == null ? 1 : toCorner.then(step).distance(toCorner, UNIT);
  }
}
