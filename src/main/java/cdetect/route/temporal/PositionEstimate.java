package cdetect.route.temporal;

import cdetect.model.Resolution;
import cdetect.route.spatial.CornerTracks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.opencv.core.Point;

/**
 * Where geometry puts a target frame.
 *
 * @param time in the reference, in seconds
 * @param deviation how uncertain that is; large where the reference camera stood still
 * @param support how many points agree
 */
record PositionEstimate(double time, double deviation, int support) {
  private static final int LEAST_SUPPORT = 12;
  private static final double FARTHEST_SECONDS = 1.5;

  /**
   * Matching noise in pixels. Steps to the side are modelled only roughly, so x counts for less.
   */
  private static final double[] NOISE = {2.4, 0.6};

  private static final Ray[] AXES = {new Ray(1, 0), new Ray(0, 1)};

  static PositionEstimate none(double time) {
    return new PositionEstimate(time, Double.POSITIVE_INFINITY, 0);
  }

  boolean isVerified() {
    return support >= LEAST_SUPPORT;
  }

  /**
   * Explains how the corners of a reference frame have moved in a target frame as a turn, a step
   * aside, and some seconds of the reference's own travel. Those seconds are the answer.
   *
   * @param rescaled whether the pictures may differ in scale even if the frames have one shape
   */
  static PositionEstimate measure(
      double referenceTime,
      Parallax parallax,
      CornerTracks tracks,
      Resolution referenceSize,
      Resolution targetSize,
      boolean rescaled) {
    List<double[]> rows = new ArrayList<>();
    DoubleStream.Builder shifts = DoubleStream.builder();
    double focalLength = Ray.focalLength(referenceSize);
    for (int i = 0; i < tracks.from().length; i++) {
      Parallax.Motion motion = parallax.corners()[i];
      Point found = tracks.to()[i];
      if (motion != null && found != null) {
        Ray from = Ray.of(tracks.from()[i], referenceSize);
        Ray shift = Ray.of(found, targetSize).minus(from);
        Ray middle = from.minus(shift.times(-0.5)); // Half way, a turn's second-order terms cancel.
        for (int axis = 0; axis < 2; axis++) {
          Ray unit = AXES[axis].times(focalLength / NOISE[axis]);
          double[] turn = middle.turned(unit);
          double outward = middle.dot(unit);
          rows.add(
              new double[] {
                turn[0],
                turn[1],
                turn[2],
                outward * middle.x(),
                outward * middle.y(),
                outward,
                motion.aside().dot(unit),
                motion.upward().dot(unit),
                motion.along().dot(unit)
              });
          shifts.add(shift.dot(unit));
        }
      }
    }
    double zoom = rescaled || !referenceSize.hasShapeOf(targetSize) ? 0.3 : 1e-4;
    // Pitch, yaw, roll, two for a wrong focal length, zoom, aside, upward, along.
    double[] expected = {0.1, 0.1, 0.1, 0.02, 0.02, zoom, 1, 0.1, 3};
    return rows.size() < 16
        ? none(referenceTime)
        : fit(referenceTime, rows, shifts.build().toArray(), expected);
  }

  /** Reweights the points with an ever stricter tolerance, so that outliers drop out. */
  private static PositionEstimate fit(
      double referenceTime, List<double[]> rows, double[] shifts, double[] expected) {
    double[] misfits = new double[rows.size() / 2];
    PositionEstimate estimate = none(referenceTime);
    for (int round = 0; round < 10; round++) {
      double tolerance = 2 * Math.max(1, 32 >> round);
      LeastSquares problem = new LeastSquares(expected.length, expected.length);
      for (int k = 0; k < expected.length; k++) {
        problem.expect(k, 0, expected[k]);
      }
      for (int i = 0; i < shifts.length; i++) {
        problem.add(
            0, rows.get(i), shifts[i], Math.pow(1 + misfits[i / 2] / (tolerance * tolerance), -2));
      }
      double[] solution = problem.solve();
      Arrays.fill(misfits, 0);
      for (int i = 0; i < shifts.length; i++) {
        misfits[i / 2] += Math.pow(shifts[i] - LeastSquares.dot(rows.get(i), solution), 2);
      }
      double seconds =
          Math.max(-FARTHEST_SECONDS, Math.min(FARTHEST_SECONDS, solution[expected.length - 1]));
      estimate =
          new PositionEstimate(
              referenceTime + seconds,
              problem.lastDeviation(),
              (int) Arrays.stream(misfits).filter(misfit -> misfit < 6).count());
    }
    return estimate;
  }
}
