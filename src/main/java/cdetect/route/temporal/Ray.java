package cdetect.route.temporal;

import cdetect.model.Resolution;
import org.opencv.core.Point;

/** A picture point in camera coordinates, and how small motions of the camera move it. */
record Ray(double x, double y) {
  /**
   * The focal length in pixels, for a usual lens. A wrong guess costs little, as the fits are
   * loose.
   */
  static double focalLength(Resolution size) {
    return 0.65 * Math.max(size.width(), size.height());
  }

  static Ray of(Point point, Resolution size) {
    return new Ray(
        (point.x - (size.width() - 1) / 2.0) / focalLength(size),
        (point.y - (size.height() - 1) / 2.0) / focalLength(size));
  }

  Ray minus(Ray other) {
    return new Ray(x - other.x, y - other.y);
  }

  Ray times(double factor) {
    return new Ray(x * factor, y * factor);
  }

  double dot(Ray other) {
    return x * other.x + y * other.y;
  }

  /** Its shift when the camera moves by a vector, if it is at depth 1. */
  Ray moved(double[] by) {
    return new Ray(x * by[2] - by[0], y * by[2] - by[1]);
  }

  /** Its shift along a direction, for a unit of pitch, of yaw and of roll. */
  double[] turned(Ray along) {
    return new double[] {
      along.x * x * y + along.y * (1 + y * y),
      -along.x * (1 + x * x) - along.y * x * y,
      along.x * y - along.y * x
    };
  }
}
