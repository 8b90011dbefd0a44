package cdetect.background;

import org.opencv.core.Point;

/**
 * Remembers what the camera was meant to watch. A camera that is turned learns its new view, but
 * vouches only for what it still shows of this one.
 */
final class HomeView {
  /** Two backgrounds are of one scene if they are this much as alike as its frames are. */
  private static final double SAME_SCENE = 0.4;

  private final Canvas canvas;
  private final Steadier steadier;
  private byte[] home = {};
  private double usualLikeness;
  private double share = 1;

  HomeView(Canvas canvas) {
    this.canvas = canvas;
    steadier = new Steadier(canvas);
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
    steadier.forget();
    Steadier.Steadied found = steadier.steady(replacement, home);
    Point shift = found.shift(canvas.size());
    double overlap =
        Math.max(0, 1 - Math.abs(shift.x) / canvas.size().width())
            * Math.max(0, 1 - Math.abs(shift.y) / canvas.size().height());
    boolean inPlace = Math.hypot(shift.x, shift.y) <= tolerance;
    share = found.likeness() < SAME_SCENE * usualLikeness ? 0 : inPlace ? 1 : overlap;
  }

  double shareInView() {
    return share;
  }
}
