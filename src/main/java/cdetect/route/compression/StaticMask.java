package cdetect.route.compression;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.model.Resolution;

/**
 * What is fixed in a video's frame and is not the scene: bars, captions, and, where the other video
 * agrees, a piece of the vehicle.
 *
 * @param range over the key frames
 * @param captions 255 in the cells of burnt-in text, and 0 elsewhere
 */
public record StaticMask(GreyRange range, Bars bars, Grid captions) {
  private static final float STEADY = 8;
  private static final int LEAST_KEYS = 8;

  /** If more than this share of the picture is steady, it is the camera that is. */
  private static final double MOST_SHARE = 0.4;

  static StaticMask of(GreyRange range, CaptionFinder finder) {
    CaptionFinder.Captions captions = finder.find(range.size());
    return new StaticMask(range, Bars.find(range, captions.sceneMoves()), captions.mask());
  }

  /**
   * Adds what hides nothing that the other pass shows: whatever is fixed in both, and bars that
   * only pad a picture.
   */
  public static Ignored withShared(Ignored ignored, Traversal reference, Traversal target) {
    StaticMask before = reference.staticMask();
    StaticMask now = target.staticMask();
    if (before == null || now == null) {
      return ignored;
    }
    Resolution frame = target.video().size();
    Ignored shared = ignored;
    if (Math.min(reference.keys().size(), target.keys().size()) >= LEAST_KEYS) {
      Grid steady = before.steadyIn(now);
      shared = shared.and(steady, steady, frame);
    }
    if (before.bars.picture(reference.video().size()).hasShapeOf(now.bars.picture(frame))) {
      shared = shared.and(now.bars.mask(), before.bars.mask(), frame);
    }
    Grid both = before.overlays().times(now.overlays());
    return shared.and(both, both, frame);
  }

  /** Adds each pass's own bars and captions, to that pass alone. */
  public static Ignored withOverlays(Ignored ignored, Traversal reference, Traversal target) {
    StaticMask before = reference.staticMask();
    StaticMask now = target.staticMask();
    return before == null || now == null
        ? ignored
        : ignored.and(now.overlays(), before.overlays(), target.video().size());
  }

  /**
   * Whether bars on all sides may hide that one pass's picture was shrunk more than the other's.
   */
  public static boolean mayDifferInScale(Traversal reference, Traversal target) {
    StaticMask before = reference.staticMask();
    StaticMask now = target.staticMask();
    return before != null
        && now != null
        && (before.bars.isWindowbox() || now.bars.isWindowbox())
        && !before.bars.equals(now.bars);
  }

  private Grid overlays() {
    Grid strips = bars.mask();
    return Grid.of(strips.size(), i -> Math.max(strips.at(i), captions.at(i)));
  }

  /**
   * The pixels that keep one brightness through both videos while the rest moves, so that no change
   * can hide there. Their blurred rim is included, which would otherwise be tracked.
   */
  private Grid steadyIn(StaticMask other) {
    GreyRange both = range.and(other.range);
    Grid steady = Grid.of(both.size(), i -> both.widthAt(i) <= STEADY ? 1 : 0).medianFiltered();
    if (steady.mean() > MOST_SHARE) {
      return new Grid(both.size());
    }
    Grid rim = steady.blurred(1);
    // A small change amid steady pixels must not be taken for their rim.
    return Grid.of(
        rim.size(),
        i -> rim.at(i) > 0.1 && range.distanceAt(i, other.range) <= 3 * STEADY ? 255 : 0);
  }
}
