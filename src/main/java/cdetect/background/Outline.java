package cdetect.background;

import cdetect.imaging.Mats;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.imgproc.Imgproc;

/**
 * The outer edge of one connected piece of a mask.
 *
 * @param points x and y of each of its pixels in turn
 */
record Outline(int[] points, Rect box, double area) {
  /** The mask stays the caller's. */
  static List<Outline> find(Mat mask) {
    return find(mask, new Point());
  }

  /** For a mask of a part of the picture, which begins at a point. */
  static List<Outline> find(Mat mask, Point origin) {
    List<MatOfPoint> contours = new ArrayList<>();
    try (Mats mats = new Mats()) {
      Imgproc.findContours(
          mask, contours, mats.empty(), Imgproc.RETR_EXTERNAL, Imgproc.CHAIN_APPROX_NONE, origin);
      List<Outline> outlines = new ArrayList<>();
      for (MatOfPoint contour : contours) {
        int[] points = new int[2 * mats.own(contour).rows()];
        contour.get(0, 0, points);
        outlines.add(
            new Outline(
                points,
                Imgproc.boundingRect(contour),
                Imgproc.contourArea(contour) + points.length / 4.0));
      }
      return outlines;
    }
  }

  /** Its box with a margin, within a picture. */
  Rect around(Resolution size, int margin) {
    return new Rect(
        new Point(Math.max(0, box.x - margin), Math.max(0, box.y - margin)),
        new Point(
            Math.min(size.width(), box.x + box.width + margin),
            Math.min(size.height(), box.y + box.height + margin)));
  }

  /**
   * A mask of a part of the picture, which holds its box, with the piece and its holes at 255. It
   * is an even-odd fill: OpenCV's draws each of the outline's steps as a line, and is several times
   * slower.
   */
  byte[] filled(Rect part) {
    byte[] mask = new byte[part.width * part.height];
    int last = indexIn(part, points.length - 2);
    for (int i = 0; i < points.length; i += 2) {
      int next = indexIn(part, i);
      if (points[i + 1] != points[Math.floorMod(i - 1, points.length)]) {
        mask[Math.min(last, next)] ^= (byte) 255;
      }
      last = next;
    }
    byte within = 0;
    for (int pixel = 0; pixel < mask.length; pixel++) {
      within ^= mask[pixel];
      mask[pixel] = within;
    }
    for (int i = 0; i < points.length; i += 2) {
      mask[indexIn(part, i)] = (byte) 255;
    }
    return mask;
  }

  private int indexIn(Rect part, int point) {
    return (points[point + 1] - part.y) * part.width + points[point] - part.x;
  }

  /** As {@link #filled}, for its own box. */
  byte[] inside() {
    return filled(box);
  }

  /** Sets the piece to 255 in a mask of the whole picture. */
  void fill(byte[] mask, int width) {
    byte[] inside = inside();
    for (int y = 0; y < box.height; y++) {
      for (int x = 0; x < box.width; x++) {
        mask[(box.y + y) * width + box.x + x] |= inside[y * box.width + x];
      }
    }
  }
}
