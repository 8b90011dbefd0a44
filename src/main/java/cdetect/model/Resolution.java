package cdetect.model;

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

  /** Returns this size, shrunk if it has more than {@code pixels} pixels. */
  public Resolution atMost(int pixels) {
    return area() <= pixels ? this : withArea(pixels, 1);
  }

  @Override
  public String toString() {
    return width + "x" + height;
  }
}
