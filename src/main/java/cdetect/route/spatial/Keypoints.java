package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.Point;
import org.opencv.features2d.Feature2D;
import org.opencv.features2d.ORB;
import org.opencv.features2d.SIFT;

/**
 * Interest points of a picture, with descriptors. They live on the heap, so nobody owns them.
 *
 * @param norm OpenCV's name for the distance between two descriptors
 */
public record Keypoints(Point[] points, byte[] descriptors, int norm) {
  /** Slow, and exact to a fraction of a pixel. */
  public static Keypoints sift(Mat grey, int most, Ignored ignored) {
    return find(SIFT.create(most, 3, 0.04, 10, 1.6, CvType.CV_8U), grey, ignored, Core.NORM_L2);
  }

  /** Quick, and good enough for a first guess. */
  static Keypoints orb(Mat grey, Ignored ignored) {
    return find(
        ORB.create(500, 1.3f, 3, 16, 0, 2, ORB.HARRIS_SCORE, 23, 12),
        grey,
        ignored,
        Core.NORM_HAMMING);
  }

  private static Keypoints find(Feature2D detector, Mat grey, Ignored ignored, int norm) {
    try (Mats mats = new Mats()) {
      MatOfKeyPoint found = mats.own(new MatOfKeyPoint());
      Mat descriptors = mats.empty();
      detector.detectAndCompute(
          grey, mats.own(ignored.watched(Pictures.resolution(grey))), found, descriptors);

      return new Keypoints(
          Arrays.stream(found.toArray()).map(key -> key.pt).toArray(Point[]::new),
          Pictures.bytes(descriptors),
          norm);
    } finally {
      Reference.reachabilityFence(detector); // Or its finalizer may free it while it works.
    }
  }

  /**
   * Pairs each point with its nearest in another picture, where the second nearest is clearly
   * worse.
   */
  Correspondences match(Keypoints other, double ratio) {
    List<Point> from = new ArrayList<>();
    List<Point> to = new ArrayList<>();
    if (points.length > 1 && other.points.length > 1) {
      try (Mats mats = new Mats()) {
        Mat distances = mats.empty();
        Mat nearest = mats.empty();
        Core.batchDistance(
            mats.own(toMat()), mats.own(other.toMat()), distances, -1, nearest, norm, 2);
        Grid distance = Grid.of(distances, 1);
        Grid index = Grid.of(nearest, 1);
        for (int i = 0; i < points.length; i++) {
          if (distance.at(2 * i) < ratio * distance.at(2 * i + 1)) {
            from.add(points[i]);
            to.add(other.points[(int) index.at(2 * i)]);
          }
        }
      }
    }
    return new Correspondences(from, to);
  }

  private Mat toMat() {
    return Pictures.of(
        new Resolution(descriptors.length / points.length, points.length), descriptors);
  }
}
