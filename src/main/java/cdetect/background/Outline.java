package cdetect.background;

import cdetect.imaging.Mats;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/**
 * The outer edge of one connected piece of a mask.
 *
 * @param points x and y of each of its pixels in turn
 */
record Outline(int[] points, Rect box, double area) {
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

  /** Paints the piece, holes included. */
  void fill(Mat mask, int value) {
    try (Mats mats = new Mats()) {
      MatOfPoint contour = mats.own(new MatOfPoint());
      contour.alloc(points.length / 2);
      contour.put(0, 0, points);
      Imgproc.fillPoly(mask, List.of(contour), Scalar.all(value));
    }
  }
}
