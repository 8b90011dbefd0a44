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
 * change away. What the reference does not show is filled with the target's own pixels, because a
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

  @Override
  public Overlay register(Mat reference, Mat target) {
    Texture from = new Texture(target, ignored);
    Texture to = new Texture(reference, ignored);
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
    return overlay(
        reference,
        target,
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

  private Overlay overlay(
      Mat reference, Mat target, Warp warp, Resolution referenceTexture, double confidence) {
    Resolution referenceSize = Pictures.resolution(reference);
    try (Mats mats = new Mats()) {
      Mat positions =
          mats.own(
              warp.positions(
                  Pictures.resolution(target),
                  warp.homography().then(Homography.scaling(referenceTexture, referenceSize))));
      Mat warped = new Mat();
      Mat valid = new Mat();
      Imgproc.remap(
          reference, warped, positions, mats.empty(), Imgproc.INTER_LINEAR, Core.BORDER_REPLICATE);
      // What is ignored in the reference has moved with it, and cannot vouch for what it now lies
      // on.
      Imgproc.remap(
          mats.own(ignored.watched(referenceSize)),
          valid,
          positions,
          mats.empty(),
          Imgproc.INTER_NEAREST);
      Blending.matchExposure(warped, target, valid);
      Blending.fillGaps(warped, target, valid);
      return new Overlay(warped, target.clone(), valid, confidence);
    }
  }
}
