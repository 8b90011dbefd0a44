package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/**
 * The default spatial alignment. A homography is accepted only if it stays close to a similarity,
 * so it cannot fold the picture. Dense flow then takes up parallax, but only where it makes the two
 * pictures agree: where they differ, the flow is filled in from around, so that it cannot warp a
 * change away. What the moved picture does not show is filled with the other's pixels, because a
 * black border would look like an object.
 */
public record GuardedWarp(Ignored ignored) implements Registrar {
  /**
   * How far a homography may move a corner from where the similarity puts it, in texture pixels.
   */
  private static final double MOST_PERSPECTIVE = 30;

  private static final int CHANCE_INLIERS = 6;
  private static final int SURE_INLIERS = 40;
  private static final int BUSY_CORNERS = 200;
  private static final double CHANCE_AGREEMENT = 0.018;

  /**
   * The blurs that fill in the flow, widest first, each with the weight that the wider result
   * keeps.
   */
  private static final double[][] FILLING = {{14, 0.01}, {5, 0.06}, {2, 0.15}};

  /** The flow may squeeze a place to this share of its area. At 0 it would fold. */
  private static final double LEAST_AREA = 0.3;

  /**
   * A warp from the texture of the picture that stays to that of the one that moves, which has this
   * size.
   */
  private record Registration(Warp warp, Resolution movingTexture, double confidence) {}

  @Override
  public Overlay register(Mat reference, Mat target) {
    Registration found = find(reference, target);
    Mat valid = new Mat();
    return new Overlay(
        moved(reference, target, found, valid), target.clone(), valid, found.confidence());
  }

  /** Moves the target, so that what the networks make of the reference serves every patrol. */
  @Override
  public Overlay registerForComparison(Mat reference, Mat target) {
    Registration found = find(target, reference);
    Mat valid = new Mat();
    return new Overlay(
        reference.clone(),
        moved(target, reference, found, valid),
        valid,
        found.confidence(),
        new WarpProjection(found.warp(), found.movingTexture()));
  }

  private Registration find(Mat moving, Mat fixed) {
    Texture from = new Texture(fixed, ignored);
    Texture to = new Texture(moving, ignored);
    Correspondences.Fit fit = fit(Tracks.acrossPasses(from, to).found(), from.size());
    Warp warp =
        Warp.of(from.size(), fit == null ? Homography.scaling(from.size(), to.size()) : fit.map());
    double agreement = 0;
    for (int round = 0; round < 2; round++) {
      Warp raw = warp.followingFlow(from, to);
      Grid trust = trust(from, to, raw);
      warp = raw.withShifts(shift -> filledIn(shift, trust));
      agreement = trust.mean();
    }
    warp = warp.unfolded(LEAST_AREA);

    // Two frames with nothing to hold on to, such as a bare wall, need no aligning.
    boolean bare = from.corners().length == 0 && to.corners().length == 0;
    // In a busy picture some corners agree by chance, but then nothing around them does.
    boolean chance = from.corners().length > BUSY_CORNERS && agreement < CHANCE_AGREEMENT;
    return new Registration(
        warp,
        to.size(),
        bare ? 1 : fit == null || chance ? 0 : fit.confidence(CHANCE_INLIERS, SURE_INLIERS));
  }

  private static Correspondences.@Nullable Fit fit(Correspondences points, Resolution size) {
    Correspondences.Fit similarity = points.similarity(10);
    if (similarity == null || !similarity.map().hasPlausibleScale()) {
      return null;
    }
    Correspondences.Fit full = points.homography(Calib3d.USAC_MAGSAC, 6);
    boolean sound =
        full != null
            && full.inliers() >= 15
            && full.map().distance(similarity.map(), size) < MOST_PERSPECTIVE;
    return full != null && sound
        ? new Correspondences.Fit(full.map(), similarity.inliers())
        : similarity;
  }

  /** From 0 to 1 for each cell: how well the textures correlate around it under a warp. */
  private static Grid trust(Texture from, Texture to, Warp warp) {
    Resolution grid = warp.shiftX().size();
    try (Mats mats = new Mats()) {
      Mat a = mats.own(from.toMat());
      Mat b = mats.own(warp.pull(to));
      a.convertTo(a, CvType.CV_32F, 1, -Texture.NEUTRAL.val[0]);
      b.convertTo(b, CvType.CV_32F, 1, -Texture.NEUTRAL.val[0]);
      BiFunction<Mat, Mat, Grid> local =
          (p, q) -> Grid.of(mats.own(Pictures.resized(mats.own(p.mul(q)), grid)), 1).blurred(1.2);
      Grid products = local.apply(a, b);
      Grid squaresA = local.apply(a, a);
      Grid squaresB = local.apply(b, b);
      return Grid.of(
          grid,
          cell -> {
            double correlation =
                products.at(cell) / Math.sqrt((squaresA.at(cell) + 60) * (squaresB.at(cell) + 60));
            return Math.pow(Math.max(0, Math.min(1, (correlation - 0.35) / 0.35)), 2);
          });
    }
  }

  private static Grid filledIn(Grid shift, Grid trust) {
    Grid filled = new Grid(shift.size());
    for (double[] step : FILLING) {
      Grid wider = filled;
      Grid sum = shift.times(trust).blurred(step[0]);
      Grid weight = trust.blurred(step[0]);
      filled =
          Grid.of(
              shift.size(),
              cell -> (sum.at(cell) + step[1] * wider.at(cell)) / (weight.at(cell) + step[1]));
    }
    return filled;
  }

  /**
   * Returns the moving picture as it lies on the fixed one, and sets {@code valid} where it shows
   * anything.
   */
  private Mat moved(Mat moving, Mat fixed, Registration found, Mat valid) {
    Resolution size = Pictures.resolution(moving);
    Homography toMoving =
        found.warp().homography().then(Homography.scaling(found.movingTexture(), size));
    try (Mats mats = new Mats()) {
      Mat positions = mats.own(found.warp().positions(Pictures.resolution(fixed), toMoving));
      Mat moved = new Mat();
      Imgproc.remap(
          moving, moved, positions, mats.empty(), Imgproc.INTER_LINEAR, Core.BORDER_REPLICATE);
      // What is ignored has moved with the picture, and cannot vouch for what it now lies on.
      Imgproc.remap(
          mats.own(ignored.watched(size)), valid, positions, mats.empty(), Imgproc.INTER_NEAREST);
      Blending.matchExposure(moved, fixed, valid);
      Blending.fillGaps(moved, fixed, valid);
      return moved;
    }
  }
}
