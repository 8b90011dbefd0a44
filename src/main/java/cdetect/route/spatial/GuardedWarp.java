package cdetect.route.spatial;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.network.FeatureCache;
import cdetect.network.Network;
import cdetect.storage.DiskCache;
import org.jspecify.annotations.Nullable;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/**
 * The default spatial alignment. A homography is accepted only if it stays close to a similarity,
 * so it cannot fold the picture, and {@link TrustedFlow} then takes up parallax. What the moved
 * picture does not show is filled with the other's pixels, because a black border would look like
 * an object.
 *
 * @param dino DINOv2, whose {@link Patches} lead the way where corners fail; null for none
 * @param references keeps the patches of reference frames
 * @param targets keeps a target frame's while it is registered with several others
 */
public record GuardedWarp(
    Ignored ignored, @Nullable Network dino, FeatureCache references, FeatureCache targets)
    implements Registrar {
  /**
   * How far a homography may move a corner from where the similarity puts it, in pixels of its
   * contrast image.
   */
  private static final double MOST_PERSPECTIVE = 30;

  private static final int CHANCE_INLIERS = 6;
  private static final int SURE_INLIERS = 40;
  private static final int BUSY_CORNERS = 200;
  private static final double CHANCE_AGREEMENT = 0.018;

  /** With less agreement than this, the corners may all lie on one part of the scene. */
  private static final double GOOD_AGREEMENT = 0.3;

  /** Unless this many agree. */
  private static final int AMPLE_INLIERS = 80;

  /** Unrelated pictures reach this agreement, so below it the patches must bear the corners out. */
  private static final double DOUBTFUL_AGREEMENT = 0.08;

  /** A sound refinement keeps this share of the patch matches. */
  private static final double KEPT_EVIDENCE = 0.8;

  /** How many times less exact a patch match is taken to be than a corner. */
  private static final double PATCH_SLACK = 2;

  /**
   * A warp from the texture of the picture that stays to that of the one that moves, which has this
   * size.
   */
  private record Registration(Warp warp, Resolution movingTexture, double confidence) {}

  /** A picture, and what is left out of it. */
  private record View(Mat picture, Ignored ignored, boolean isReference) {}

  private record Candidate(TrustedFlow flow, double confidence, int inliers) {}

  /** Relies on corners alone. */
  public GuardedWarp(Ignored ignored) {
    this(ignored, null, new FeatureCache(DiskCache.NONE), new FeatureCache(DiskCache.NONE));
  }

  @Override
  public Overlay register(Mat reference, Mat target) {
    View moving = new View(reference, ignored.inReference(), true);
    View fixed = new View(target, ignored, false);
    Registration found = find(moving, fixed);
    Mat valid = new Mat();
    return new Overlay(
        moved(moving, fixed, found, valid), target.clone(), valid, found.confidence());
  }

  /** Moves the target, so that what the networks make of the reference serves every patrol. */
  @Override
  public Overlay registerForComparison(Mat reference, Mat target) {
    View moving = new View(target, ignored, false);
    View fixed = new View(reference, ignored.inReference(), true);
    Registration found = find(moving, fixed);
    Mat valid = new Mat();
    return new Overlay(
        reference.clone(),
        moved(moving, fixed, found, valid),
        valid,
        found.confidence(),
        new WarpProjection(found.warp(), found.movingTexture()));
  }

  private Registration find(View moving, View fixed) {
    ContrastImage from = new ContrastImage(fixed.picture(), fixed.ignored());
    ContrastImage to = new ContrastImage(moving.picture(), moving.ignored());
    Candidate best = byCorners(from, to);
    if (dino != null
        && !areBare(from, to)
        && (best.confidence() < 1
            || best.flow().agreement()
                < (best.inliers() < AMPLE_INLIERS ? GOOD_AGREEMENT : DOUBTFUL_AGREEMENT))) {
      PatchMatches matches = patches(dino, fixed).match(patches(dino, moving));
      best = reconsidered(best, matches, from, to);
    }
    return new Registration(best.flow().warp(), to.size(), best.confidence());
  }

  private Patches patches(Network network, View view) {
    return new Patches(
        (view.isReference() ? references : targets).around(network),
        view.picture(),
        view.ignored());
  }

  private static Candidate byCorners(ContrastImage from, ContrastImage to) {
    Correspondences.Fit fit = fit(CornerTracks.acrossPasses(from, to).found(), from.size(), 1);
    Homography map = fit == null ? Homography.scaling(from.size(), to.size()) : fit.map();
    TrustedFlow flow = TrustedFlow.refining(Warp.of(from.size(), map), from, to);
    boolean bare = areBare(from, to);
    // In a busy picture some corners agree by chance, but then nothing around them does.
    boolean chance = from.corners().length > BUSY_CORNERS && flow.agreement() < CHANCE_AGREEMENT;
    return new Candidate(
        flow,
        bare ? 1 : fit == null || chance ? 0 : fit.confidence(CHANCE_INLIERS, SURE_INLIERS),
        fit == null ? 0 : fit.inliers());
  }

  /** Two frames with nothing to hold on to, such as a bare wall, need no aligning. */
  private static boolean areBare(ContrastImage from, ContrastImage to) {
    return from.corners().length == 0 && to.corners().length == 0;
  }

  /** The corners' warp or the patches', whichever makes the contrast images agree more. */
  private static Candidate reconsidered(
      Candidate corners, PatchMatches matches, ContrastImage from, ContrastImage to) {
    TrustedFlow flow = corners.flow();
    boolean denied =
        flow.agreement() < DOUBTFUL_AGREEMENT && matches.following(flow.warp()).areUnrelated();
    double confidence = denied ? 0 : corners.confidence();
    Correspondences.Fit fit =
        matches.confidence() > 0 ? fit(matches.points(), from.size(), PATCH_SLACK) : null;
    if (fit != null) {
      TrustedFlow guided = guided(matches.bend(Warp.of(from.size(), fit.map())), matches, from, to);
      if (confidence == 0 || guided.agreement() > flow.agreement()) {
        flow = guided;
      }
    }
    return new Candidate(
        flow, Math.max(confidence, matches.following(flow.warp()).confidence()), corners.inliers());
  }

  /**
   * Refines the patches' guess, unless the flow trusts chance likenesses and leaves the matches.
   */
  private static TrustedFlow guided(
      Warp guess, PatchMatches matches, ContrastImage from, ContrastImage to) {
    TrustedFlow flow = TrustedFlow.refining(guess, from, to);
    boolean astray =
        flow.agreement() < DOUBTFUL_AGREEMENT
            && matches.following(flow.warp()).evidence()
                < KEPT_EVIDENCE * matches.following(guess).evidence();
    return astray ? new TrustedFlow(guess, flow.agreement()) : flow;
  }

  /** {@code slack} widens the tolerances, for points that are less exact than corners. */
  private static Correspondences.@Nullable Fit fit(
      Correspondences points, Resolution size, double slack) {
    Correspondences.Fit similarity = points.similarity(10 * slack);
    if (similarity == null || !similarity.map().hasPlausibleScale()) {
      return null;
    }
    Correspondences.Fit full = points.homography(Calib3d.USAC_MAGSAC, 6 * slack);
    boolean sound =
        full != null
            && full.inliers() >= 15
            && full.map().distance(similarity.map(), size) < MOST_PERSPECTIVE * slack;
    return full != null && sound
        ? new Correspondences.Fit(full.map(), similarity.inliers())
        : similarity;
  }

  /**
   * Returns the moving picture as it lies on the fixed one, and sets {@code valid} where it shows
   * anything.
   */
  private static Mat moved(View moving, View fixed, Registration found, Mat valid) {
    Resolution size = Pictures.resolution(moving.picture());
    Resolution fixedSize = Pictures.resolution(fixed.picture());
    Homography toMoving =
        found.warp().homography().then(Homography.scaling(found.movingTexture(), size));
    try (Mats mats = new Mats()) {
      Mat positions = mats.own(found.warp().positions(fixedSize, toMoving));
      Mat moved = new Mat();
      Imgproc.remap(
          moving.picture(),
          moved,
          positions,
          mats.empty(),
          Imgproc.INTER_LINEAR,
          Core.BORDER_REPLICATE);
      // What is ignored has moved with the picture, and cannot vouch for what it now lies on.
      Imgproc.remap(
          mats.own(moving.ignored().watched(size)),
          valid,
          positions,
          mats.empty(),
          Imgproc.INTER_NEAREST);
      Core.bitwise_and(valid, mats.own(fixed.ignored().watched(fixedSize)), valid);
      Blending.matchExposure(moved, fixed.picture(), valid);
      Blending.fillGaps(moved, fixed.picture(), valid);
      return moved;
    }
  }
}
