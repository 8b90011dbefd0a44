package cdetect.route.spatial;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfFloat;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.core.Size;
import org.opencv.core.TermCriteria;

/**
 * Where the corners of one texture are in another.
 *
 * @param to null for a corner that was lost
 */
public record CornerTracks(Point[] from, @Nullable Point[] to) {
  private static final double LEAST_CORRELATION = 0.7;

  /** With this many corners found, no other first guess is tried. */
  private static final int PLENTY = 70;

  /** Tracks corners between two frames of one video that are close in time. */
  public static CornerTracks nearby(ContrastImage from, ContrastImage to) {
    try (Mats mats = new Mats()) {
      return track(from, mats.own(to.toMat()), 3, point -> point);
    }
  }

  /**
   * Finds corners again on another pass: a first guess from ORB, then dense flow, then each corner
   * alone.
   */
  public static CornerTracks acrossPasses(ContrastImage from, ContrastImage to) {
    CornerTracks best = new CornerTracks(from.corners(), new Point[from.corners().length]);
    for (Homography guess : guesses(from, to)) {
      Warp warp =
          Warp.of(from.size(), guess)
              .followingFlow(from, to)
              .withShifts(shift -> shift.medianFiltered().blurred(1.3));
      try (Mats mats = new Mats()) {
        CornerTracks tracks = track(from, mats.own(warp.pull(to)), 1, warp::apply);
        best = tracks.count() > best.count() ? tracks : best;
      }
      if (best.count() > PLENTY) {
        break;
      }
    }
    return best;
  }

  private static List<Homography> guesses(ContrastImage from, ContrastImage to) {
    List<Homography> guesses = new ArrayList<>();
    Correspondences.Fit fit = from.keypoints().match(to.keypoints(), 0.85).similarity(8);
    if (fit != null && fit.inliers() >= 5 && fit.map().hasPlausibleScale()) {
      guesses.add(fit.map());
    }
    if (from.size().hasShapeOf(to.size())) {
      guesses.add(Homography.scaling(from.size(), to.size()));
    } else { // One picture is a crop of the other, at the sides or at the top and bottom.
      guesses.add(
          Homography.centred(
              from.size(), to.size(), (double) to.size().height() / from.size().height()));
      guesses.add(
          Homography.centred(
              from.size(), to.size(), (double) to.size().width() / from.size().width()));
    }
    return guesses;
  }

  private static CornerTracks track(
      ContrastImage from, Mat picture, int pyramidLevels, UnaryOperator<Point> placed) {
    Point[] corners = from.corners();
    @Nullable Point[] found = new Point[corners.length];
    if (corners.length > 0) {
      try (Mats mats = new Mats()) {
        MatOfPoint2f moved = mats.own(new MatOfPoint2f());
        MatOfByte status = mats.own(new MatOfByte());
        org.opencv.video.Video.calcOpticalFlowPyrLK(
            mats.own(from.toMat()),
            picture,
            mats.own(new MatOfPoint2f(corners)),
            moved,
            status,
            mats.own(new MatOfFloat()),
            new Size(12, 12),
            pyramidLevels,
            new TermCriteria(TermCriteria.COUNT + TermCriteria.EPS, 10, 0.03));
        Point[] ends = moved.toArray();
        byte[] followed = status.toArray();
        byte[] pixels = Pictures.bytes(picture);
        for (int i = 0; i < corners.length; i++) {
          found[i] =
              followed[i] != 0 && from.correlation(corners[i], pixels, ends[i]) > LEAST_CORRELATION
                  ? placed.apply(ends[i])
                  : null;
        }
      }
    }
    return new CornerTracks(corners, found);
  }

  public int count() {
    return (int) Arrays.stream(to).filter(Objects::nonNull).count();
  }

  public Correspondences found() {
    return new Correspondences(
        IntStream.range(0, from.length).filter(i -> to[i] != null).mapToObj(i -> from[i]).toList(),
        Arrays.stream(to).filter(Objects::nonNull).toList());
  }
}
