package cdetect.background;

import org.opencv.core.Point;

/**
 * Remembers what the camera was meant to watch. A camera that is turned learns its new view, but
 * vouches only for what it still shows of this one.
 */
final class HomeView {
  /** Two backgrounds are of one scene if they are this much as alike as its frames are. */
  private static final double SAME_SCENE = 0.4;

  private final WorkingArea area;
  private final Stabiliser stabiliser;
  private byte[] home = {};
  private double usualLikeness;
  private double share = 1;

  HomeView(WorkingArea area) {
    this.area = area;
    stabiliser = new Stabiliser(area);
  }

  /**
   * Takes note that the view has changed, and one background replaces another.
   *
   * @param likeness of the frames to the old background
   * @param tolerance in pixels, within which the camera counts as in its place
   */
  void follow(byte[] old, byte[] replacement, double likeness, double tolerance) {
    if (share == 1) {
      home = old;
      usualLikeness = likeness;
    }
    stabiliser.forget();
    Stabiliser.Stabilised found = stabiliser.stabilise(replacement, home);
    Point shift = found.shift(area.size());
    double overlap =
        Math.max(0, 1 - Math.abs(shift.x) / area.size().width())
            * Math.max(0, 1 - Math.abs(shift.y) / area.size().height());
    boolean inPlace = Math.hypot(shift.x, shift.y) <= tolerance;
    share = found.likeness() < SAME_SCENE * usualLikeness ? 0 : inPlace ? 1 : overlap;
  }

  double shareInView() {
    return share;
  }
}
