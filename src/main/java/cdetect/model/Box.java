package cdetect.model;

/** A rectangle in one frame, in the pixels that a player shows. */
public record Box(int frame, int x, int y, int width, int height) {
  /** Intersection over union. */
  public double overlap(Box other) {
    double across = Math.min(x + width, other.x + other.width) - Math.max(x, other.x);
    double down = Math.min(y + height, other.y + other.height) - Math.max(y, other.y);
    double common = Math.max(across, 0) * Math.max(down, 0);
    return common == 0 ? 0 : common / (area() + other.area() - common);
  }

  public double area() {
    return (double) width * height;
  }
}
