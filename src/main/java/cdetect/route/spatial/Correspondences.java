package cdetect.route.spatial;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;

/** Points of one picture, and where each is in another. */
public record Correspondences(List<Point> from, List<Point> to) {
  /** A map, and how many of the points agree with it. */
  public record Fit(Homography map, int inliers) {
    /** 0 for no more inliers than chance gives, rising to 1 at a number that leaves no doubt. */
    double confidence(int chance, int sure) {
      return Math.min(1, Math.max(0, (inliers - chance) / (double) (sure - chance)));
    }
  }

  /** Fits a homography with one of OpenCV's robust methods; null if there is none. */
  public @Nullable Fit homography(int method, double tolerance) {
    return from.size() < 8
        ? null
        : fit((points, inliers) ->
            Calib3d.findHomography(points.get(0), points.get(1), method, tolerance, inliers));
  }

  /** Fits a shift, rotation and scale; null if there is none. */
  public @Nullable Fit similarity(double tolerance) {
    return from.size() < 4
        ? null
        : fit((points, inliers) ->
            Calib3d.estimateAffinePartial2D(
                points.get(0), points.get(1), inliers, Calib3d.RANSAC, tolerance));
  }

  private @Nullable Fit fit(BiFunction<List<MatOfPoint2f>, Mat, Mat> estimator) {
    try (Mats mats = new Mats()) {
      Mat inliers = mats.empty();
      List<MatOfPoint2f> points =
          Stream.of(from, to)
              .map(side -> mats.own(new MatOfPoint2f(side.toArray(Point[]::new))))
              .toList();
      Homography map = Homography.of(mats.own(estimator.apply(points, inliers)));
      // Many points that all match the same one agree only with a map that crushes the picture.
      byte[] agrees = Pictures.bytes(inliers);
      return map == null
          ? null
          : new Fit(
              map,
              (int)
                  IntStream.range(0, agrees.length)
                      .filter(i -> agrees[i] != 0)
                      .mapToObj(to::get)
                      .distinct()
                      .count());
    }
  }
}
