package cdetect.background;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfFloat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.core.Size;
import org.opencv.core.TermCriteria;
import org.opencv.imgproc.Imgproc;

/**
 * Takes a shaking camera's motion out of its pictures. A camera that is still costs almost nothing.
 */
final class Stabiliser {
  /**
   * A motion is believed only if undoing it makes the picture this much more like the background.
   */
  private static final double LEAST_GAIN = 0.02;

  /** A search over all shifts always finds a little by chance, so it must find more. */
  private static final double LEAST_BLIND_GAIN = 0.15;

  /** Below this likeness, its peak at no shift could be chance. */
  private static final double ALIKE = 0.6;

  private static final double SAME = 0.96;
  private static final double UNSURE = 0.35;
  private static final int ANCHOR_USES = 50;
  private static final int LEAST_CORNERS = 8;

  /**
   * A picture as the model's camera would have taken it.
   *
   * @param motion the affine map from the background to the picture as filmed; empty if there is
   *     none
   * @param likeness to the background, from 0 to 1
   */
  record Stabilised(byte[] picture, double[] motion, double likeness) {
    /** How far the centre of the view has moved. */
    Point shift(Resolution size) {
      double x = size.width() / 2.0;
      double y = size.height() / 2.0;
      return motion.length == 0
          ? new Point()
          : new Point(
              motion[0] * x + motion[1] * y + motion[2] - x,
              motion[3] * x + motion[4] * y + motion[5] - y);
    }

    /** Moves a mask to where things are in the picture as filmed. */
    byte[] restored(byte[] mask, Resolution size) {
      if (motion.length == 0) {
        return mask;
      }
      try (Mats mats = new Mats()) {
        Mat moved = mats.empty();
        Imgproc.warpAffine(
            mats.own(Pictures.of(size, mask)),
            moved,
            mats.own(matrix(motion)),
            Pictures.size(size),
            Imgproc.INTER_NEAREST);
        return Pictures.bytes(moved);
      }
    }
  }

  private final WorkingArea area;
  private final PixelSamples samples;
  private byte[] anchor = {};
  private Point[] corners = {};
  private int usesLeft;

  Stabiliser(WorkingArea area) {
    this.area = area;
    this.samples = new PixelSamples(area);
  }

  /** Call when the background has been replaced. */
  void forget() {
    usesLeft = 0;
  }

  /**
   * Brings pictures to the one among them that is nearest to the middle of the camera's shaking.
   */
  List<Stabilised> stabiliseAll(List<byte[]> pictures) {
    List<Stabilised> all = stabiliseTo(pictures, pictures.size() / 2);
    List<Point> shifts = all.stream().map(one -> one.shift(area.size())).toList();
    double x = shifts.stream().mapToDouble(shift -> shift.x).average().orElseThrow();
    double y = shifts.stream().mapToDouble(shift -> shift.y).average().orElseThrow();
    Point central =
        Collections.min(
            shifts, Comparator.comparingDouble(shift -> Math.hypot(shift.x - x, shift.y - y)));
    return Math.hypot(x, y) < 1 ? all : stabiliseTo(pictures, shifts.indexOf(central));
  }

  private List<Stabilised> stabiliseTo(List<byte[]> pictures, int anchor) {
    forget();
    List<Stabilised> all =
        pictures.stream().map(one -> stabilise(one, pictures.get(anchor))).toList();
    forget();
    return all;
  }

  Stabilised stabilise(byte[] picture, byte[] background) {
    Stabilised unmoved =
        new Stabilised(picture, new double[0], samples.likeness(picture, 0, 0, background));
    if (unmoved.likeness() > ALIKE
        && (unmoved.likeness() > SAME || isPeak(picture, background, unmoved.likeness()))) {
      return unmoved;
    }
    try (Mats mats = new Mats()) {
      Mat filmed = mats.own(Pictures.of(area.size(), picture));
      Mat grey = mats.own(Pictures.grey(filmed));
      Point[] tracked = track(grey, background);
      // Water or a crowd may move as one, but a camera that moves leaves no part of the view in
      // place.
      if (3
              * IntStream.range(0, corners.length)
                  .filter(i ->
                      Math.hypot(tracked[i].x - corners[i].x, tracked[i].y - corners[i].y) < 0.4)
                  .count()
          >= corners.length) {
        return unmoved;
      }
      Stabilised best = undone(filmed, motion(tracked), background, unmoved, LEAST_GAIN);

      if (best.likeness() < UNSURE) {
        best = undone(filmed, shift(grey), background, best, LEAST_BLIND_GAIN);
      }
      return best;
    }
  }

  private boolean isPeak(byte[] picture, byte[] background, double likeness) {
    return Math.max(
            Math.max(
                samples.likeness(picture, 1, 0, background),
                samples.likeness(picture, -1, 0, background)),
            Math.max(
                samples.likeness(picture, 0, 1, background),
                samples.likeness(picture, 0, -1, background)))
        < likeness - LEAST_GAIN;
  }

  /** Returns the picture with a motion undone, if that is better than the best so far. */
  private Stabilised undone(
      Mat filmed, double[] motion, byte[] background, Stabilised best, double leastGain) {
    if (motion.length == 0) {
      return best;
    }
    try (Mats mats = new Mats()) {
      Mat stabilised =
          mats.own(
              Pictures.of(area.size(), background)); // It shows where the picture does not reach.
      Imgproc.warpAffine(
          filmed,
          stabilised,
          mats.own(matrix(motion)),
          filmed.size(),
          Imgproc.INTER_LINEAR | Imgproc.WARP_INVERSE_MAP,
          Core.BORDER_TRANSPARENT);
      byte[] pixels = Pictures.bytes(stabilised);
      double likeness = samples.likeness(pixels, 0, 0, background);
      return likeness > best.likeness() + leastGain
          ? new Stabilised(pixels, motion, likeness)
          : best;
    }
  }

  private Point[] track(Mat grey, byte[] background) {
    if (usesLeft-- == 0) {
      anchorAt(background);
    }
    if (corners.length < LEAST_CORNERS) {
      return corners;
    }
    try (Mats mats = new Mats()) {
      MatOfPoint2f from = mats.own(new MatOfPoint2f(corners));
      MatOfPoint2f to = mats.own(new MatOfPoint2f());
      org.opencv.video.Video.calcOpticalFlowPyrLK(
          mats.own(Pictures.of(area.size(), anchor)),
          grey,
          from,
          to,
          mats.own(new MatOfByte()),
          mats.own(new MatOfFloat()),
          new Size(16, 16),
          4,
          new TermCriteria(TermCriteria.COUNT + TermCriteria.EPS, 8, 0.05));
      return to.toArray();
    }
  }

  private double[] motion(Point[] tracked) {
    try (Mats mats = new Mats()) {
      Mat inliers = mats.empty();
      Mat matrix =
          mats.own(
              Calib3d.estimateAffinePartial2D(
                  mats.own(new MatOfPoint2f(corners)),
                  mats.own(new MatOfPoint2f(tracked)),
                  inliers,
                  Calib3d.RANSAC,
                  2,
                  200));
      // With few corners agreeing, it is an object that moves.
      double[] motion =
          new double[matrix.empty() || 5 * Core.countNonZero(inliers) < corners.length ? 0 : 6];
      if (motion.length > 0) {
        matrix.get(0, 0, motion);
      }
      return motion;
    }
  }

  /** A plain shift by correlation, which still works where blur has wiped out the corners. */
  private double[] shift(Mat grey) {
    Resolution small = area.size().atMost(80 * 60);
    int margin = Math.min(small.width(), small.height()) / 7;
    try (Mats mats = new Mats()) {
      Mat known = mats.own(Pictures.resized(mats.own(Pictures.of(area.size(), anchor)), small));
      Mat scores = mats.empty();
      Imgproc.matchTemplate(
          mats.own(Pictures.resized(grey, small)),
          mats.own(known.submat(margin, small.height() - margin, margin, small.width() - margin)),
          scores,
          Imgproc.TM_CCOEFF_NORMED);
      Point peak =
          Core.minMaxLoc(
                  mats.own(
                      Pictures.resized(
                          scores,
                          new Resolution(4 * scores.cols(), 4 * scores.rows()),
                          Imgproc.INTER_CUBIC)))
              .maxLoc;
      double scale = (double) area.size().width() / small.width();
      return new double[] {
        1, 0, ((peak.x - 1.5) / 4 - margin) * scale, 0, 1, ((peak.y - 1.5) / 4 - margin) * scale
      };
    }
  }

  private void anchorAt(byte[] background) {
    usesLeft = ANCHOR_USES;
    try (Mats mats = new Mats()) {
      Mat grey = mats.own(Pictures.grey(mats.own(Pictures.of(area.size(), background))));
      MatOfPoint found = mats.own(new MatOfPoint());
      Imgproc.goodFeaturesToTrack(
          grey,
          found,
          64,
          0.01,
          Math.sqrt(area.size().area()) / 12,
          mats.own(Pictures.of(area.size(), area.watched())),
          5);
      anchor = Pictures.bytes(grey);
      corners = found.toArray();
    }
  }

  private static Mat matrix(double[] motion) {
    Mat matrix = new Mat(2, 3, CvType.CV_64F);
    matrix.put(0, 0, motion);
    return matrix;
  }
}
