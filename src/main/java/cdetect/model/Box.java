package cdetect.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;

/**
 * A rectangle in one frame, in the pixels that a player shows. A file must give its place, since 0
 * is a place too.
 */
public record Box(
    @JsonProperty(required = true) @JsonSetter(nulls = Nulls.FAIL) int frame,
    @JsonProperty(required = true) @JsonSetter(nulls = Nulls.FAIL) int x,
    @JsonProperty(required = true) @JsonSetter(nulls = Nulls.FAIL) int y,
    int width,
    int height) {
  /** Intersection over union. */
  public double overlap(Box other) {
    double common = common(other);
    return common == 0 ? 0 : common / (area() + other.area() - common);
  }

  /** The share of the smaller of two boxes that lies in the other. */
  public double shareOfSmaller(Box other) {
    return common(other) / Math.min(area(), other.area());
  }

  private double common(Box other) {
    double across = Math.min(x + width, other.x + other.width) - Math.max(x, other.x);
    double down = Math.min(y + height, other.y + other.height) - Math.max(y, other.y);
    return Math.max(across, 0) * Math.max(down, 0);
  }

  public Box widened(int margin) {
    return new Box(frame, x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  }

  /** The same part of a frame of another size. */
  public Box scaled(Resolution from, Resolution to) {
    return ofCells(frame, x, y, x + width, y + height, from, to);
  }

  public double area() {
    return (double) width * height;
  }

  /**
   * The pixels of a frame that a range of a grid's cells covers. {@code right} and {@code bottom}
   * are exclusive.
   */
  public static Box ofCells(
      int frame, int left, int top, int right, int bottom, Resolution grid, Resolution size) {
    int x = left * size.width() / grid.width();
    int y = top * size.height() / grid.height();
    return new Box(
        frame,
        x,
        y,
        Math.max(1, right * size.width() / grid.width() - x),
        Math.max(1, bottom * size.height() / grid.height() - y));
  }
}
