package cdetect.route.spatial;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.function.BiFunction;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/**
 * A warp refined by dense optical flow, but only where that makes the two pictures agree. Where
 * they differ, the flow is filled in from around, so that it cannot warp a change away.
 *
 * @param agreement the share of the picture in which the textures correlate under the warp
 */
record TrustedFlow(Warp warp, double agreement) {
  private static final double[][] FILLING = {{14, 0.01}, {5, 0.06}, {2, 0.15}};

  /** The flow may squeeze a place to this share of its area. At 0 it would fold. */
  private static final double LEAST_AREA = 0.3;

  TrustedFlow {
    warp = warp.unfolded(LEAST_AREA);
  }

  /** Far from any place that can be trusted, the guess stands. */
  static TrustedFlow refining(Warp guess, ContrastImage from, ContrastImage to) {
    Warp warp = guess;
    double agreement = 0;
    for (int round = 0; round < 2; round++) {
      Warp raw = warp.followingFlow(from, to);
      Grid trust = trust(from, to, raw);
      warp =
          raw.plus(guess, -1)
              .withShifts(shift -> NormalisedConvolution.fill(shift, trust, FILLING))
              .plus(guess, 1);
      agreement = trust.mean();
    }
    return new TrustedFlow(warp, agreement);
  }

  /** From 0 to 1 for each cell: how well the textures correlate around it under a warp. */
  private static Grid trust(ContrastImage from, ContrastImage to, Warp warp) {
    Resolution grid = warp.shiftX().size();
    try (Mats mats = new Mats()) {
      Mat a = mats.own(from.toMat());
      Mat b = mats.own(warp.pull(to));
      a.convertTo(a, CvType.CV_32F, 1, -ContrastImage.NEUTRAL.val[0]);
      b.convertTo(b, CvType.CV_32F, 1, -ContrastImage.NEUTRAL.val[0]);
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
}
