package cdetect.report;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Resolution;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** Marks on pictures. Each method changes its picture in place. */
final class Drawing {
  static final Scalar YELLOW = new Scalar(31, 210, 255);

  private Drawing() {}

  /** Draws a box that is in the pixels of a frame of another size, and returns it as drawn. */
  static Box box(Mat picture, Box box, Resolution frame) {
    Box drawn = box.scaled(frame, Pictures.resolution(picture));
    Imgproc.rectangle(
        picture, new Rect(drawn.x(), drawn.y(), drawn.width(), drawn.height()), YELLOW, 2);
    return drawn;
  }

  static void label(Mat picture, String text, Point where, Scalar colour) {
    Imgproc.putText(
        picture, text, where, Imgproc.FONT_HERSHEY_SIMPLEX, 0.5, Scalar.all(0), 3, Imgproc.LINE_AA);
    Imgproc.putText(
        picture, text, where, Imgproc.FONT_HERSHEY_SIMPLEX, 0.5, colour, 1, Imgproc.LINE_AA);
  }

  static void paste(Mat part, Mat picture, int x, int y) {
    try (Mats mats = new Mats()) {
      part.copyTo(mats.own(picture.submat(new Rect(x, y, part.cols(), part.rows()))));
    }
  }
}
