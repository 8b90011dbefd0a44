package cdetect.background;

import org.opencv.core.Point;

/**
 * Remembers what the camera was meant to watch. A camera that is turned learns its new view, but
 * vouches only for what it still shows of this one.
 */
final class HomeView {
  /** Two backgrounds are of one scene if they are this much as alike as its frames are. */
  private static final double SAME_SCENE = 0.4;

  /** A smaller loss is a camera that has settled. */
  private static final double SLACK = 0.02;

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
   * Takes note that one background replaces another. Returns whether both are of the home view.
   *
   * @param likeness of the frames to the old background
   */
  boolean follow(byte[] old, byte[] replacement, double likeness) {
    boolean wasHome = share == 1;
    if (wasHome) {
      home = old;
      usualLikeness = likeness;
    }
    steadier.forget();
    Steadier.Steadied found = steadier.steady(replacement, home);
    Point shift = found.shift(canvas.size());
    double overlap =
        Math.max(0, 1 - Math.abs(shift.x) / canvas.size().width())
            * Math.max(0, 1 - Math.abs(shift.y) / canvas.size().height());
    share = found.likeness() < SAME_SCENE * usualLikeness ? 0 : overlap > 1 - SLACK ? 1 : overlap;
    return wasHome && share == 1 && found.motion().length == 0;
  }

  double shareInView() {
    return share;
  }
}
