package cdetect.model;

import java.util.Arrays;

/** The size of a picture in pixels, or of a grid in cells. */
public record Resolution(int width, int height) {
  public int area() {
    return width * height;
  }

  /**
   * Returns the same shape with about {@code pixels} pixels, each side a multiple of {@code unit}.
   */
  public Resolution withArea(int pixels, int unit) {
    double units = Math.sqrt((double) pixels / area()) / unit;
    return new Resolution(
        unit * (int) Math.max(1, Math.round(width * units)),
        unit * (int) Math.max(1, Math.round(height * units)));
  }

  public boolean hasShapeOf(Resolution other) {
    return Math.abs(Math.log((double) width * other.height / height / other.width)) < 0.04;
  }

  /** Returns this size, shrunk if it has more than {@code pixels} pixels. */
  public Resolution atMost(int pixels) {
    return area() <= pixels ? this : withArea(pixels, 1);
  }

  /** The cells of this grid that are within some steps of one, itself included. */
  public int[] around(int cell, int radius) {
    int left = Math.max(0, cell % width - radius);
    int top = Math.max(0, cell / width - radius);
    int columns = Math.min(width, cell % width + radius + 1) - left;
    int[] cells = new int[columns * (Math.min(height, cell / width + radius + 1) - top)];
    Arrays.setAll(cells, i -> (top + i / columns) * width + left + i % columns);
    return cells;
  }

  @Override
  public String toString() {
    return width + "x" + height;
  }
}
