package cdetect.background;

import cdetect.model.Resolution;
import java.util.List;
import org.opencv.core.Point;

/**
 * Tells a camera that has been moved from one that shakes: shaking averages out, and a bump does
 * not.
 */
final class CameraShift {
  /** How far a steady camera must stay away, as a share of the picture's side. */
  private static final double LEAST_SHIFT = 0.02;

  private static final double SMOOTHING_SECONDS = 1.3;

  /** In a time-lapse too, one shaken frame is no bump. */
  private static final double LONGEST_STEP = 0.3;

  private final Point home;
  private final double tolerance;
  private Point place;

  /** Takes the camera's shifts during training. */
  CameraShift(Resolution size, List<Point> shifts) {
    home =
        new Point(
            shifts.stream().mapToDouble(shift -> shift.x).average().orElse(0),
            shifts.stream().mapToDouble(shift -> shift.y).average().orElse(0));
    place = home;
    tolerance =
        LEAST_SHIFT * Math.sqrt(size.area())
            + 3 * shifts.stream().mapToDouble(this::fromHome).average().orElse(0);
  }

  /** Takes the next shift, and returns whether the camera has been moved. */
  boolean follow(Point shift, double seconds) {
    double step = Math.min(LONGEST_STEP, seconds) / SMOOTHING_SECONDS;
    place =
        new Point(
            AdaptiveSubtractor.follow(place.x, shift.x, step),
            AdaptiveSubtractor.follow(place.y, shift.y, step));
    return fromHome(place) > tolerance;
  }

  /** How many pixels the camera may be from its place. */
  double tolerance() {
    return tolerance;
  }

  private double fromHome(Point point) {
    return Math.hypot(point.x - home.x, point.y - home.y);
  }
}
