package cdetect.background;
import org.opencv.core.Point;
import cdetect.model.Resolution;

import cdetect.imaging.Mats;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Rect;
import org.opencv.imgproc.Imgproc;

/**
 * The outer edge of one connected piece of a mask.
 *
 * @param points x and y of each of its pixels in turn
 */
record Outline(int[] points, Rect box, double area) {
  private static final byte EDGE = 1;
  private static final byte OUTSIDE = 2;

  /** The mask stays the caller's. */
  static List<Outline> find(Mat mask) {
    List<MatOfPoint> contours = new ArrayList<>();
    try (Mats mats = new Mats()) {
      Imgproc.findContours(
          mask, contours, mats.empty(), Imgproc.RETR_EXTERNAL, Imgproc.CHAIN_APPROX_NONE);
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
   * Sets the piece, holes included, to 255: whatever a flood from outside its box does not reach.
   */
  void fill(byte[] mask, int width) {
    int row = box.width + 2;
    byte[] cells = new byte[row * (box.height + 2)];
    for (int i = 0; i < points.length; i += 2) {
      cells[(points[i + 1] - box.y + 1) * row + points[i] - box.x + 1] = EDGE;
    }
    int[] steps = {-1, 1, -row, row};
    int[] stack = new int[cells.length];
    cells[0] = OUTSIDE;
    for (int top = 1; top > 0; ) {
      int cell = stack[--top];
      for (int step : steps) {
        int next = cell + step;
        if (next >= 0 && next < cells.length && cells[next] == 0) {
          cells[next] = OUTSIDE;
          stack[top++] = next;
        }
      }
    }
    for (int y = 0; y < box.height; y++) {
      for (int x = 0; x < box.width; x++) {
        if (cells[(y + 1) * row + x + 1] != OUTSIDE) {
          mask[(box.y + y) * width + box.x + x] = (byte) 255;
        }
      }
    }
  }
}
