package cdetect.history;

import cdetect.imaging.Mats;
import cdetect.model.Box;
import cdetect.model.Resolution;
import cdetect.network.Vectors;
import cdetect.route.PairComparison;
import cdetect.route.RoutePipeline;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.ContrastImage;
import cdetect.route.spatial.CornerTracks;
import cdetect.route.spatial.Correspondences;
import cdetect.video.Fetcher;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.opencv.core.Mat;

/**
 * Finds where along a reference one picture was taken: the nearest descriptors, verified by RANSAC
 * on tracked corners, and then by the comparison, since another corridor may fit the geometry too.
 */
record PlaceRecognition(
    Traversal reference, RoutePipeline.Stages stages, PairComparison comparison) {
  private static final int CANDIDATES = 16;
  private static final int COMPARED = 2;
  private static final int LEAST_INLIERS = 15;

  /** With more inliers than this, the geometry needs no second opinion. */
  private static final int SURE_INLIERS = 90;

  /** With a higher mean chance of change than this around the box, it is a look-alike. */
  private static final double MOST_DIFFERENCE = 0.022;

  private record Candidate(KeyFrame key, Mat picture, int inliers) {}

  /** Returns a time in the reference. The picture stays the caller's. */
  Optional<Double> locate(Mat picture, Box box, Resolution size) {
    float[] descriptor = stages.describe(picture);
    List<KeyFrame> nearest =
        reference.keys().stream()
            .sorted(Comparator.comparingDouble(key -> -Vectors.dot(key.descriptor(), descriptor)))
            .limit(CANDIDATES)
            .sorted(Comparator.comparingInt(KeyFrame::number))
            .toList();
    ContrastImage seen = new ContrastImage(picture, comparison.ignored());
    try (Mats mats = new Mats();
        Fetcher pictures =
            reference.fetch(
                nearest.stream().mapToInt(KeyFrame::number).toArray(),
                ContrastImage.sizeFor(reference.video().size()))) {
      return nearest.stream()
          .map(key -> candidate(key, mats.own(pictures.next()), seen))
          .filter(candidate -> candidate.inliers() >= LEAST_INLIERS)
          .sorted(Comparator.comparingInt(Candidate::inliers).reversed())
          .limit(COMPARED)
          .filter(candidate ->
              candidate.inliers() > SURE_INLIERS
                  || looksTheSame(candidate.picture(), picture, box, size))
          .findFirst()
          .map(candidate -> candidate.key().time());
    }
  }

  private Candidate candidate(KeyFrame key, Mat picture, ContrastImage seen) {
    Correspondences.Fit fit =
        CornerTracks.acrossPasses(
                new ContrastImage(picture, comparison.ignored().inReference()), seen)
            .found()
            .similarity(4);
    return new Candidate(key, picture, fit == null ? 0 : fit.inliers());
  }

  private boolean looksTheSame(Mat known, Mat picture, Box box, Resolution size) {
    return comparison
        .between(known, picture, comparison.registrar())
        .map(found -> found.comparison().map())
        .filter(
            map -> map.mean() - map.meanIn(box, size) * box.area() / size.area() < MOST_DIFFERENCE)
        .isPresent();
  }
}
