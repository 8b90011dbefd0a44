package cdetect.background;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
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

  /** A mask of a part of the picture with the piece set, holes included. The caller owns it. */
  Mat filled(Rect part) {
    Mat mask = Mat.zeros(part.size(), CvType.CV_8U);
    try (Mats mats = new Mats()) {
      MatOfPoint contour = mats.own(new MatOfPoint());
      contour.alloc(points.length / 2);
      contour.put(0, 0, points);
      Imgproc.fillPoly(
          mask, List.of(contour), Scalar.all(255), Imgproc.LINE_8, 0, new Point(-part.x, -part.y));
    }
    return mask;
  }

  /** As {@link #filled}, for its own box. */
  byte[] inside() {
    try (Mats mats = new Mats()) {
      return Pictures.bytes(mats.own(filled(box)));
    }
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
