package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.Point;
import org.opencv.features2d.SIFT;

/** Interest points of a picture, with descriptors. They live on the heap, so nobody owns them. */
public record Landmarks(Point[] points, float[] descriptors) {
  private static final int LENGTH = 128;

  /** Finds up to {@code most} SIFT points outside the ignored regions. */
  public static Landmarks sift(Mat grey, int most, double contrast, Ignored ignored) {
    try (Mats mats = new Mats()) {
      Mat watched = mats.own(ignored.mask(Pictures.resolution(grey)));
      Core.bitwise_not(watched, watched);
      MatOfKeyPoint found = mats.own(new MatOfKeyPoint());
      Mat descriptors = mats.empty();
      SIFT.create(most, 3, contrast).detectAndCompute(grey, watched, found, descriptors);
      return new Landmarks(
          Arrays.stream(found.toArray()).map(key -> key.pt).toArray(Point[]::new),
          Pictures.floats(descriptors));
    }
  }

  /**
   * Pairs each point with its nearest in another picture, where the second nearest is clearly
   * worse.
   */
  public Correspondences match(Landmarks other, double ratio) {
    List<Point> from = new ArrayList<>();
    List<Point> to = new ArrayList<>();
    if (points.length > 1 && other.points.length > 1) {
      try (Mats mats = new Mats()) {
        Mat distances = mats.empty();
        Mat nearest = mats.empty();
        Core.batchDistance(
            mats.own(toMat()),
            mats.own(other.toMat()),
            distances,
            CvType.CV_32F,
            nearest,
            Core.NORM_L2,
            2);
        float[] distance = Pictures.floats(distances);
        int[] index = new int[distance.length];
        nearest.get(0, 0, index);
        for (int i = 0; i < points.length; i++) {
          if (distance[2 * i] < ratio * distance[2 * i + 1]) {
            from.add(points[i]);
            to.add(other.points[index[2 * i]]);
          }
        }
      }
    }
    return new Correspondences(from, to);
  }

  private Mat toMat() {
    return new Grid(new Resolution(LENGTH, points.length), descriptors).toMat();
  }
}
