package cdetect.background;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Span;
import cdetect.video.Frames;
import cdetect.video.Video;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * The default preset. Each picture is steadied and brought to the background's exposure, weighed by
 * the kernel densities, and cut into silhouettes. When the whole view stays changed, it learns
 * afresh.
 */
public final class AdaptiveSubtractor implements Subtractor {
  /** This much of a change of exposure is left in the picture, so that the model follows it. */
  private static final double EXPOSURE_SLACK = 0.03;

  /** The view has changed when its likeness to the background falls to this share of the usual. */
  private static final double UNLIKE = 0.25;

  /**
   * Lights have switched when brightness jumps by this share while less than the other share is
   * foreground.
   */
  private static final double SWITCH = 0.15;

  private static final double QUIET_SHARE = 0.05;

  /** A change of the whole view is a jolt at first, then an event, and then the new background. */
  private static final double JOLT_SECONDS = 0.7;

  private static final double UPSET_SECONDS = 2;
  private static final int RELEARNING_FRAMES = 48;

  private final Canvas canvas;
  private final double threshold;
  private final Probes probes;
  private final Steadier steadier;
  private final Silhouettes silhouettes;
  private Training training = new Training();
  private @Nullable AdaptiveModel model;
  private byte[] background = {};
  private double usualLikeness;
  private double recentGain;
  private double recentShare;
  private double calmAt = Double.NaN;
  private Bump bump;

  /** Trains on the video's first frames. They can then be inspected like all the others. */
  public AdaptiveSubtractor(Canvas canvas, double threshold, Video video, Span span) {
    this.canvas = canvas;
    this.threshold = threshold;
    probes = new Probes(canvas);
    steadier = new Steadier(canvas);
    bump = new Bump(canvas.size(), List.of());
    silhouettes = new Silhouettes(canvas.size());
    try (Frames frames = video.frames(span)) {
      while (!training.isComplete() && frames.next()) {
        training.offer(() -> frames.pixels(canvas.size()));
      }
    }
    if (training.frames() >= Training.LEAST_FRAMES) {
      train();
    }
    training = new Training();
  }

  private void train() {
    List<byte[]> filmed = training.pictures();
    training = new Training();
    steadier.forget();
    byte[] middle = filmed.get(filmed.size() / 2);
    List<Steadier.Steadied> steadied =
        filmed.stream().map(picture -> steadier.steady(picture, middle)).toList();
    List<byte[]> pictures = steadied.stream().map(Steadier.Steadied::picture).toList();
    byte[] median = Training.median(canvas, pictures);
    AdaptiveModel trained = new AdaptiveModel(canvas, pictures, median, threshold);
    byte[][] objects = new byte[pictures.size()][canvas.size().area()];
    canvas
        .workers()
        .forEach(
            objects.length,
            slot ->
                silhouettes.find(
                    trained.rarities(pictures.get(slot)),
                    pictures.get(slot),
                    median,
                    objects[slot]));
    IntStream.range(0, objects.length).forEach(slot -> trained.purge(slot, objects[slot]));
    model = trained;
    background = trained.background();
    usualLikeness =
        pictures.stream()
            .mapToDouble(picture -> probes.likeness(picture, 0, 0, median))
            .average()
            .orElseThrow();
    bump = new Bump(canvas.size(), steadied.stream().map(one -> one.shift(canvas.size())).toList());
    recentGain = 1;
    recentShare = 0;
    calmAt = Double.NaN;
    steadier.forget();
  }

  @Override
  public Foreground apply(byte[] filmed, double time) {
    AdaptiveModel known = model;
    if (known == null) {
      training.offer(() -> filmed);
      if (training.frames() == RELEARNING_FRAMES) {
        train();
      }
      return Foreground.none(canvas.size(), Foreground.State.LEARNING);
    }
    Steadier.Steadied steadied = steadier.steady(filmed, background);
    double gain = probes.gain(steadied.picture(), background);
    if (haveLightsSwitched(gain, steadied.likeness())) {
      model = null;
      return Foreground.none(canvas.size(), Foreground.State.LEARNING);
    }
    byte[] picture = exposed(steadied.picture(), gain);
    byte[] evidence = known.evidence(picture);
    byte[] objects = new byte[evidence.length];
    List<Foreground.Patch> patches = silhouettes.find(evidence, picture, background, objects);
    double share = Foreground.share(patches, canvas.size());
    recentShare += 0.1 * (share - recentShare);
    boolean upset =
        bump.follow(steadied.shift(canvas.size()))
            || steadied.likeness() < UNLIKE * usualLikeness - 0.05
            || share > Foreground.SUDDEN_SHARE;
    if (!upset) {
      known.learn(picture, objects, time);
      usualLikeness += 0.002 * (steadied.likeness() - usualLikeness);
    }
    calmAt = !upset || Double.isNaN(calmAt) ? time : calmAt;
    if (time - calmAt > UPSET_SECONDS) {
      model = null;
    }
    byte[] mask = steadied.restored(objects, canvas.size());
    canvas.clearIgnored(mask);
    return new Foreground(
        mask,
        patches,
        time - calmAt > JOLT_SECONDS ? Foreground.State.UPSET : Foreground.State.WATCHING);
  }

  /**
   * A lamp does not light a scene evenly, so no gain makes up for it. A camera's own reaction to a
   * large object is even.
   */
  private boolean haveLightsSwitched(double gain, double likeness) {
    recentGain += 0.1 * (gain - recentGain);
    return Math.abs(Math.log(gain / recentGain)) > SWITCH
        && recentShare < QUIET_SHARE
        && likeness > usualLikeness / 2;
  }

  private byte[] exposed(byte[] picture, double gain) {
    if (Math.abs(gain - 1) <= EXPOSURE_SLACK) {
      return picture;
    }
    try (Mats mats = new Mats()) {
      Mat scaled = mats.own(Pictures.of(canvas.size(), picture));
      scaled.convertTo(scaled, -1, gain * (1 - Math.copySign(EXPOSURE_SLACK, gain - 1)));
      return Pictures.bytes(scaled);
    }
  }

  @Override
  public byte[] background() {
    return background.clone();
  }
}
