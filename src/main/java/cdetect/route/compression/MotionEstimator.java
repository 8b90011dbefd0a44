package cdetect.route.compression;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.route.spatial.Correspondences;
import cdetect.route.spatial.Homography;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.video.DISOpticalFlow;

/**
 * Builds a {@link CameraMotion} while a video is read: a similarity, fitted by RANSAC to the dense
 * optical flow between small pictures (DIS, Kroeger et al., 2016).
 */
final class MotionEstimator {
  static final Resolution SIZE = new Resolution(160, 96);

  private static final double SAMPLES_PER_SECOND = 10;
  private static final Resolution UNIT = new Resolution(1, 1);
  private static final Resolution POINTS = new Resolution(16, 10);

  /** In pixels. It is wide, since near things move faster than far ones. */
  private static final double TOLERANCE = 3;

  /** Video frames this close in time are taken to show one view if the flow fails, as in blur. */
  private static final double SAME_MOMENT_SECONDS = 0.55;

  /** The flow has failed if it leaves this share of the pictures' contrast unexplained. */
  private static final double FAILED = 0.5;

  /** A spot that differs by this many grey levels after the flow is something new. */
  private static final double NEW_CONTENT = 40;

  private final DISOpticalFlow flow = DISOpticalFlow.create(DISOpticalFlow.PRESET_ULTRAFAST);
  private final boolean photographs;
  private final List<Double> times = new ArrayList<>();
  private final List<@Nullable Homography> steps = new ArrayList<>();
  private byte[] last = {};

  /** A folder's images need not have anything to do with each other, so each is a sample. */
  MotionEstimator(boolean photographs) {
    this.photographs = photographs;
    flow.setFinestScale(1);
  }

  boolean isDue(double time) {
    return photographs
        || times.isEmpty()
        || tick(time, SAMPLES_PER_SECOND) > tick(times.getLast(), SAMPLES_PER_SECOND);
  }

  /** How many whole periods of a rate have passed. */
  static long tick(double time, double rate) {
    return (long) Math.floor(time * rate + 0.01);
  }

  /**
   * Takes the next sample, which stays the caller's. Returns whether the one before shows all that
   * it does, apart from what enters at the borders.
   */
  boolean add(double time, Mat picture) {
    try (Mats mats = new Mats()) {
      Mat now = mats.own(Pictures.grey(mats.own(Pictures.resized(picture, SIZE))));
      boolean explained = !times.isEmpty() && follow(mats.own(Pictures.of(SIZE, last)), now, time);
      last = Pictures.bytes(now);
      times.add(time);
      return explained;
    }
  }

  private boolean follow(Mat before, Mat now, double time) {
    try (Mats mats = new Mats()) {
      Mat field = mats.empty();
      flow.calc(now, before, field);
      Grid grey = Grid.of(now, 1);
      Grid residual = residual(Grid.of(before, 1), grey, Pictures.floats(field));
      double mean = grey.mean();
      double contrast = Grid.of(SIZE, pixel -> Math.abs(grey.at(pixel) - mean)).mean();
      Homography step =
          residual.mean() < FAILED * contrast + 1
              ? fit(Pictures.floats(mats.own(Pictures.resized(field, POINTS))))
              : null;
      boolean sameMoment = !photographs && time - times.getLast() < SAME_MOMENT_SECONDS;
      steps.add(step == null && sameMoment ? Homography.scaling(UNIT, UNIT) : step);
      return step != null && residual.blurred(1.5).max() < NEW_CONTENT;
    }
  }

  private static Grid residual(Grid before, Grid now, float[] flow) {
    return Grid.of(
        SIZE,
        pixel -> {
          double x = pixel % SIZE.width() + flow[2 * pixel];
          double y = Math.floorDiv(pixel, SIZE.width()) + flow[2 * pixel + 1];
          return Math.abs(now.at(pixel) - before.between(x, y));
        });
  }

  private static @Nullable Homography fit(float[] flowBack) {
    Homography toPixels = Homography.scaling(POINTS, SIZE);
    List<Point> before = new ArrayList<>();
    List<Point> now = new ArrayList<>();
    for (int i = 0; i < POINTS.area(); i++) {
      Point at = toPixels.apply(i % POINTS.width(), Math.floorDiv(i, POINTS.width()));
      now.add(at);
      before.add(new Point(at.x + flowBack[2 * i], at.y + flowBack[2 * i + 1]));
    }
    Correspondences.Fit fit = new Correspondences(before, now).similarity(TOLERANCE);
    return fit == null || !fit.map().hasPlausibleScale()
        ? null
        : Homography.scaling(UNIT, SIZE).then(fit.map()).then(Homography.scaling(SIZE, UNIT));
  }

  CameraMotion finish() {
    return new CameraMotion(
        times.stream().mapToDouble(Double::doubleValue).toArray(),
        steps.toArray(new Homography[0]));
  }
}
