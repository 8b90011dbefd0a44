package cdetect.background;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * The default preset. Each picture is stabilised and brought to the background's exposure, weighed
 * by the kernel densities, and cut into silhouettes. At the start, and when the light or the view
 * changes, it learns from the frames that follow, and then goes back to inspect them.
 */
public final class AdaptiveSubtractor implements Subtractor {
  private static final double TRAINING_SECONDS = 5;

  /** Bounds the frames that are held back, which only a fast camera reaches. */
  private static final long TRAINING_BYTES = 100 << 20;

  /** With fewer frames than this, background cannot be told from what passes. */
  private static final int LEAST_FRAMES = 3;

  /** What lasts this long at the start of training is the background. */
  private static final double STEADY_SECONDS = 0.4;

  /** This much of a change of exposure is left in the picture, so that the model follows it. */
  private static final double EXPOSURE_SLACK = 0.03;

  /** The view has changed when its likeness to the background falls to this share of the usual. */
  private static final double UNLIKE = 0.25;

  /** Two frames this alike show the same things, whatever their light. */
  private static final double SAME_VIEW = 0.5;

  /** If this share of such a picture differs from the background, the light has changed. */
  private static final double WIDESPREAD = 0.25;

  private static final double SAME_PATTERN = 0.85;

  /** A camera's reaction to an object of more than this share is no change of light. */
  private static final double QUIET_SHARE = 0.05;

  /** How quickly the recent gain and foreground follow, and the usual likeness. */
  private static final double RECENT_SECONDS = 0.4;

  private static final double USUAL_SECONDS = 20;

  /** A change of the whole view is a jolt at first, then an event, and then the new background. */
  private static final double JOLT_SECONDS = 0.7;

  private static final double RELEARN_SECONDS = 2;

  private final WorkingArea area;
  private final double threshold;
  private final PixelSamples samples;
  private final Stabiliser stabiliser;
  private final Silhouettes silhouettes;
  private final HomeView home;
  private final Deque<Frame> held = new ArrayDeque<>();
  private @Nullable AdaptiveModel model;
  private byte[] background = {};

  /** The last frame that the model was learnt from, if the light changes after it. */
  private int lastLit = Integer.MAX_VALUE;

  private double usualLikeness;
  private double recentGain;
  private double recentShare;
  private double lastTime = Double.NaN;
  private double calmAt;
  private CameraShift cameraShift;

  public AdaptiveSubtractor(WorkingArea area, double threshold) {
    this.area = area;
    this.threshold = threshold;
    samples = new PixelSamples(area);
    stabiliser = new Stabiliser(area);
    cameraShift = new CameraShift(area.size(), List.of());
    silhouettes = new Silhouettes(area);
    home = new HomeView(area);
  }

  @Override
  public void offer(Frame frame, BiConsumer<Frame, Foreground> sink) {
    held.add(frame);
    while (!held.isEmpty() && (model != null || holdsEnough())) {
      advance(sink);
    }
  }

  @Override
  public void flush(BiConsumer<Frame, Foreground> sink) {
    while (!held.isEmpty()) {
      advance(sink);
    }
  }

  private boolean holdsEnough() {
    return held.size() >= AdaptiveModel.SAMPLES
        && (held.getLast().time() - held.getFirst().time() >= TRAINING_SECONDS
            || 3L * area.size().area() * held.size() > TRAINING_BYTES);
  }

  /** Inspects the first frame that is held, unless it turns out to need another model. */
  private void advance(BiConsumer<Frame, Foreground> sink) {
    if (model == null) {
      List<Frame> frames = evenlyLit(List.copyOf(held));
      if (background.length == 0 && held.size() < LEAST_FRAMES) {
        sink.accept(held.remove(), Foreground.none(area.size(), Foreground.State.LEARNING));
        return;
      }
      lastLit = frames.size() < held.size() ? frames.getLast().number() : Integer.MAX_VALUE;
      train(frames);
    }
    Foreground found = inspect(held.getFirst(), requireNonNull(model));
    if (found == null) {
      model = null;
    } else {
      sink.accept(held.remove(), found);
    }
  }

  /** The frames up to the first change of light. */
  private List<Frame> evenlyLit(List<Frame> frames) {
    int earlier = 0;
    for (int i = 1; i < frames.size(); i++) {
      while (earlier < i - 1
          && frames.get(i).time() - frames.get(earlier).time() > RECENT_SECONDS) {
        earlier++;
      }
      byte[] now = frames.get(i).pixels();
      byte[] before = frames.get(earlier).pixels();
      if (samples.isRelit(now, before, 1) && samples.likeness(now, 0, 0, before) > SAME_VIEW) {
        return frames.subList(0, i);
      }
    }
    return frames;
  }

  private void train(List<Frame> all) {
    List<Frame> frames = Training.spread(all, AdaptiveModel.SAMPLES);
    List<Stabiliser.Stabilised> stabilised =
        stabiliser.stabiliseAll(frames.stream().map(Frame::pixels).toList());
    byte[] first = stabilised.getFirst().picture();
    List<byte[]> pictures =
        stabilised.stream()
            .map(one -> exposed(one.picture(), samples.gain(one.picture(), first)).clone())
            .toList();
    double start = frames.getFirst().time();
    if (background.length == 0) {
      long steady = frames.stream().filter(frame -> frame.time() - start < STEADY_SECONDS).count();
      Training.undoSteps(area, pictures, (int) Math.max(LEAST_FRAMES, steady + 1));
    }
    byte[] median = Training.median(area, pictures);
    if (lastTime - calmAt > JOLT_SECONDS) {
      home.follow(background, median, usualLikeness, cameraShift.tolerance());
    } else if (background.length > 0
        && stabiliser.stabilise(background, median).motion().length == 0) {
      Structure.keepHidden(area.size(), background, median, pictures);
    }
    AdaptiveModel trained = new AdaptiveModel(area, pictures, median, threshold);
    byte[][] objects = new byte[pictures.size()][area.size().area()];
    area.workers()
        .forEach(
            objects.length,
            slot ->
                silhouettes.find(
                    trained.rarities(pictures.get(slot)),
                    pictures.get(slot),
                    median,
                    _ -> false,
                    objects[slot]));
    IntStream.range(0, AdaptiveModel.SAMPLES)
        .forEach(slot -> trained.purge(slot, objects[slot % objects.length]));
    model = trained;
    background = trained.background();
    usualLikeness =
        pictures.stream()
            .mapToDouble(picture -> samples.likeness(picture, 0, 0, median))
            .average()
            .orElseThrow();
    cameraShift =
        new CameraShift(
            area.size(), stabilised.stream().map(one -> one.shift(area.size())).toList());
    recentGain = 1;
    recentShare = 0;
    lastTime = Double.NaN;
    calmAt = start;
    stabiliser.forget();
  }

  /** Returns null if the background must be learnt afresh from this frame on. */
  private @Nullable Foreground inspect(Frame frame, AdaptiveModel known) {
    double time = frame.time();
    boolean fresh = Double.isNaN(lastTime);
    double step = fresh ? 0 : time - lastTime;
    Stabiliser.Stabilised stabilised = stabiliser.stabilise(frame.pixels(), background);
    boolean relit =
        recentShare < QUIET_SHARE
            && stabilised.likeness() > UNLIKE * usualLikeness
            && samples.isRelit(stabilised.picture(), background, recentGain);
    if (!fresh && (relit || frame.number() > lastLit || lastTime - calmAt > RELEARN_SECONDS)) {
      return null;
    }
    double gain = samples.gain(stabilised.picture(), background);
    byte[] picture = exposed(stabilised.picture(), gain);
    byte[] evidence = known.evidence(picture, time);
    if (!fresh
        && recentShare < QUIET_SHARE
        && stabilised.likeness() > Math.max(SAME_VIEW, SAME_PATTERN * usualLikeness)
        && samples.share(pixel -> evidence[pixel] != 0) > WIDESPREAD) {
      return null;
    }
    byte[] objects = new byte[evidence.length];
    List<Foreground.Patch> patches =
        silhouettes.find(
            evidence, picture, background, pixel -> known.isDisplaced(picture, pixel), objects);
    double share = Foreground.share(patches, area.size());
    boolean viewChanged =
        cameraShift.follow(stabilised.shift(area.size()), step)
            || stabilised.likeness() < UNLIKE * usualLikeness - 0.05
            || share > Foreground.SUDDEN_SHARE;
    if (!viewChanged) {
      known.learn(picture, objects);
      usualLikeness = follow(usualLikeness, stabilised.likeness(), step / USUAL_SECONDS);
      calmAt = time;
    }
    recentGain = follow(recentGain, gain, step / RECENT_SECONDS);
    recentShare = follow(recentShare, share, step / RECENT_SECONDS);
    lastTime = time;
    byte[] mask = stabilised.restored(objects, area.size());
    area.clearIgnored(mask);
    return new Foreground(
        mask,
        patches,
        time - calmAt > JOLT_SECONDS ? Foreground.State.VIEW_CHANGED : Foreground.State.RELIABLE,
        home.shareInView());
  }

  /** An exponential moving average, after some of its time constants. */
  static double follow(double average, double value, double timeConstants) {
    return value + (average - value) * Math.exp(-timeConstants);
  }

  private byte[] exposed(byte[] picture, double gain) {
    if (Math.abs(gain - 1) <= EXPOSURE_SLACK) {
      return picture;
    }
    try (Mats mats = new Mats()) {
      Mat scaled = mats.own(Pictures.of(area.size(), picture));
      scaled.convertTo(scaled, -1, gain * (1 - Math.copySign(EXPOSURE_SLACK, gain - 1)));
      return Pictures.bytes(scaled);
    }
  }

  @Override
  public byte[] background() {
    return background.clone();
  }
}
