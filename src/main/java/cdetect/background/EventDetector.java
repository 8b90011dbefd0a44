package cdetect.background;

import static java.util.Objects.requireNonNull;

import cdetect.coverage.CoverageAccount;
import cdetect.coverage.RecordingGaps;
import cdetect.events.Region;
import cdetect.events.Tracker;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.model.Uninspected.Reason;
import cdetect.model.Words;
import cdetect.video.Extent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Turns a fixed camera's foreground into events, and vouches for what was inspected. */
public final class EventDetector {
  private static final double TRACKED_PER_SECOND = 8;
  private static final double GAP_SECONDS = 1;
  private static final int MOST_PATCHES = 32;
  private static final int MOST_PICTURES = 200;

  /** How much of a patch's appearance its colours make. The rest is the same for all. */
  private static final double COLOUR_WEIGHT = 0.22;

  /**
   * What it takes to be an event.
   *
   * @param leastArea as a share of the picture
   */
  public record Rules(double threshold, double leastArea, double leastSeconds) {}

  /**
   * An event's best frame, the background at that moment, and its mask, all at the working area's
   * size.
   */
  public record Snapshot(byte[] background, byte[] picture, byte[] mask) {}

  /** An event that has ended, without a number yet. */
  public record Ended(Event event, Snapshot snapshot) {}

  private final WorkingArea area;
  private final Resolution shown;
  private final Rules rules;
  private final Subtractor subtractor;
  private final List<Ended> ended = new ArrayList<>();
  private final PixelSamples samples;
  private final SignalMonitor signal;
  private final StationaryObjects stationary;
  private final Tracker objects;

  /** Tampering counts however brief it is. */
  private final Tracker tampering;

  private final Map<Integer, Snapshot> snapshots = new HashMap<>();
  private final CoverageAccount account =
      new CoverageAccount(Uninspected.Role.TARGET, Reason.NOT_RECORDED);
  private final NavigableMap<Double, byte[]> pictures = new TreeMap<>();
  private final RecordingGaps gaps = new RecordingGaps();
  private Foreground.State state = Foreground.State.RELIABLE;
  private double view = 1;
  private double lastTime;
  private double lastTracked = Double.NEGATIVE_INFINITY;
  private boolean hasSeenTheScene;

  public EventDetector(WorkingArea area, Resolution shown, Rules rules, Subtractor subtractor) {
    this.area = area;
    this.shown = shown;
    this.rules = rules;
    this.subtractor = subtractor;

    samples = new PixelSamples(area);
    signal = new SignalMonitor(area);
    stationary = new StationaryObjects(area, shown);
    objects =
        new Tracker(
            new Tracker.Rules(rules.threshold(), rules.leastSeconds(), GAP_SECONDS),
            shown,
            event ->
                report(
                    stationary.wasLeft(event)
                        ? event.edit(draft -> draft.kind = Event.Kind.ADDED)
                        : event));
    tampering = new Tracker(new Tracker.Rules(0, 0, GAP_SECONDS), shown, this::report);
  }

  private void report(Event event) {
    ended.add(new Ended(event, requireNonNull(snapshots.get(event.bestFrame()))));
  }

  /** The events that have ended since the last call, in order. */
  List<Ended> takeEnded() {
    List<Ended> taken = List.copyOf(ended);
    ended.clear();
    return taken;
  }

  /** Takes the next frame. The masks of this or earlier frames go to the sink, in order. */
  void offer(Frame frame, BiConsumer<Integer, byte[]> masks) {
    BiConsumer<Frame, Foreground> sink = (one, found) -> inspect(one, found, masks);
    boolean blank = samples.isBlank(frame.pixels());
    if (blank && hasSeenTheScene) {
      subtractor.flush(sink);
    }
    // A scene that is itself blank still shows what crosses it.
    if (blank && hasSeenTheScene && !samples.isBlank(subtractor.background())) {
      sink.accept(frame, Foreground.none(area.size(), Foreground.State.COVERED));
    } else {
      hasSeenTheScene = !blank;
      subtractor.offer(frame, sink);
    }
  }

  private void inspect(Frame frame, Foreground found, BiConsumer<Integer, byte[]> masks) {
    gaps.add(frame.time());
    vouchUntil(frame.time());
    boolean blank = found.state() == Foreground.State.COVERED || samples.isBlank(frame.pixels());
    if (!blank) {
      signal.add(frame);
    }
    boolean blinded = !blank && signal.isBlurred();
    boolean tampered =
        found.state() == Foreground.State.COVERED
            || found.state() == Foreground.State.VIEW_CHANGED
            || (blinded && signal.wasEverSharp());
    Foreground.State next = blank || blinded ? Foreground.State.COVERED : found.state();
    if (next != state || frame.time() - lastTracked >= 1 / TRACKED_PER_SECOND - 0.03) {
      follow(frame, found, tampered);
    }
    if ((next != state || found.view() != view || pictures.isEmpty())
        && pictures.size() < MOST_PICTURES) {
      pictures.put(frame.time(), jpeg(frame));
    }
    state = next;
    view = found.view();
    lastTime = frame.time();
    masks.accept(frame.number(), found.mask());
  }

  private byte[] jpeg(Frame frame) {
    try (Mats mats = new Mats()) {
      return Pictures.encode(mats.own(Pictures.of(area.size(), frame.pixels())), ".jpg");
    }
  }

  /**
   * The first frame, and the first of each stretch in another state, as JPEG files by their time.
   */
  public NavigableMap<Double, byte[]> pictures() {
    return pictures;
  }

  /** A frame stands for the time until the next. */
  private void vouchUntil(double time) {
    Span span = new Span(lastTime, time);
    switch (state) {
      case RELIABLE -> {
        if (view > 0) {
          account.vouch(span, view, Reason.TURNED);
        } else {
          account.deny(span, Reason.TURNED);
        }
      }
      case LEARNING -> account.deny(span, Reason.LEARNING);
      case VIEW_CHANGED, COVERED -> account.deny(span, Reason.OBSCURED);
    }
  }

  private void follow(Frame frame, Foreground found, boolean tampered) {
    lastTracked = frame.time();
    tampering.add(
        frame.time(),
        tampered
            ? List.of(new Region(new Box(frame.number(), 0, 0, shown.width(), shown.height()), 1))
            : List.of());
    List<Foreground.Patch> patches =
        found.patches().stream()
            .filter(patch -> !tampered && patch.area() >= rules.leastArea() * area.size().area())
            .sorted(Comparator.comparingDouble(Foreground.Patch::area).reversed())
            .limit(MOST_PATCHES)
            .toList();
    objects.add(
        frame.time(),
        patches.stream()
            .filter(patch -> !patch.ghost())
            .map(patch ->
                new Region(box(patch, frame), score(patch), colours(patch, frame, found), 0))
            .toList());
    if (!tampered) {
      stationary.add(frame, patches, subtractor).forEach(taken -> reportRemoval(taken, frame));
    }
    Set<Integer> wanted = new HashSet<>(objects.bestFrames());
    wanted.addAll(tampering.bestFrames());
    snapshots.keySet().retainAll(wanted);
    if (wanted.contains(frame.number())) {
      snapshots.put(
          frame.number(), new Snapshot(subtractor.background(), frame.pixels(), found.mask()));
    }
  }

  private void reportRemoval(StationaryObjects.Sighting taken, Frame now) {
    Frame frame = taken.frame();
    ended.add(
        new Ended(
            new Event(
                0,
                Event.Kind.REMOVED,
                Words.round(frame.time()),
                Words.round(now.time()),
                Words.round(score(taken.patch())),
                frame.number(),
                List.of(box(taken.patch(), frame))),
            new Snapshot(taken.background(), frame.pixels(), new byte[area.size().area()])));
  }

  private Box box(Foreground.Patch patch, Frame frame) {
    return patch.in(frame.number(), area.size(), shown);
  }

  /**
   * Whatever is in a mask has passed the threshold; larger and firmer patches score further above.
   */
  private double score(Foreground.Patch patch) {
    double size = Math.sqrt(patch.area() / area.size().area());
    return rules.threshold() + (1 - rules.threshold()) * patch.strength() * size / (size + 0.03);
  }

  /** A vector of length 1 whose products are Bhattacharyya coefficients of colour histograms. */
  private float[] colours(Foreground.Patch patch, Frame frame, Foreground found) {
    double[] shares =
        new PixelSamples(area.size(), patch.box(), found.mask(), 100).histogram(frame.pixels());
    float[] appearance = new float[shares.length + 1];
    IntStream.range(0, shares.length)
        .forEach(bin -> appearance[bin] = (float) Math.sqrt(COLOUR_WEIGHT * shares[bin]));
    appearance[shares.length] = (float) Math.sqrt(1 - COLOUR_WEIGHT);
    return appearance;
  }

  int firstUndecidedFrame() {
    return Math.min(
        stationary.firstOpenFrame(),
        Math.min(objects.firstOpenFrame(), tampering.firstOpenFrame()));
  }

  /** Call after the last frame. */
  void finish(Extent extent, BiConsumer<Integer, byte[]> masks) {
    subtractor.flush((frame, found) -> inspect(frame, found, masks));
    vouchUntil(extent.span().end());
    stationary.finish();
    objects.finish();
    tampering.finish();
    extent.damaged().forEach(span -> account.deny(span, Reason.DAMAGED));
    gaps.finish().forEach(span -> account.deny(span, Reason.NOT_RECORDED));
    signal.finish(extent.span().end()).forEach(span -> account.deny(span, Reason.FROZEN));
  }

  /** Complete once the recording has ended. */
  public CoverageAccount account() {
    return account;
  }

  public List<String> warnings() {
    return signal.hasNeverMoved()
        ? List.of("the picture never changes, not even by noise; check that the camera is live")
        : List.of();
  }
}
