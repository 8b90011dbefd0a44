package cdetect.background;

import static java.util.Objects.requireNonNull;

import cdetect.coverage.CoverageAccount;
import cdetect.coverage.RecordingGaps;
import cdetect.events.Region;
import cdetect.events.Tracker;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.video.Extent;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.opencv.core.Rect;

/**
 * Turns a fixed camera's foreground into events, and keeps account of what could not be inspected.
 */
public final class Sentry {
  private static final double LOOKS_PER_SECOND = 8;
  private static final double GAP_SECONDS = 1;
  private static final int MOST_PATCHES = 32;

  /**
   * A blank picture darker than this is a covered lens, even if the camera never showed anything
   * else.
   */
  private static final double DARK = 24;

  /**
   * What it takes to be an event.
   *
   * @param leastArea as a share of the picture
   */
  public record Rules(double threshold, double leastArea, double leastSeconds) {}

  /**
   * An event's best frame, the background at that moment, and its mask, all at the canvas's size.
   */
  public record Snapshot(byte[] background, byte[] picture, byte[] mask) {}

  private final Canvas canvas;
  private final Resolution shown;
  private final Rules rules;
  private final Probes probes;
  private final Tracker objects;

  /** Changes of the whole view count however brief they are. */
  private final Tracker upsets;

  private final Map<Integer, Snapshot> snapshots = new HashMap<>();
  private final CoverageAccount account =
      new CoverageAccount(Uninspected.Role.TARGET, Uninspected.Reason.NOT_RECORDED);
  private final RecordingGaps gaps = new RecordingGaps();
  private Foreground.State state = Foreground.State.WATCHING;
  private double stateSince;
  private double lastLook = Double.NEGATIVE_INFINITY;
  private boolean hasSeenSomething;
  private boolean hasWatched;

  /** The sink gets each event as it ends. */
  public Sentry(Canvas canvas, Resolution shown, Rules rules, BiConsumer<Event, Snapshot> sink) {
    this.canvas = canvas;
    this.shown = shown;
    this.rules = rules;
    probes = new Probes(canvas);
    Consumer<Event> withSnapshot =
        event -> sink.accept(event, requireNonNull(snapshots.get(event.bestFrame())));
    objects =
        new Tracker(
            new Tracker.Rules(rules.threshold(), rules.leastSeconds(), GAP_SECONDS),
            shown,
            withSnapshot);
    upsets = new Tracker(new Tracker.Rules(0, 0, GAP_SECONDS), shown, withSnapshot);
  }

  /** Returns the frame's mask. */
  byte[] inspect(Watch.Shot shot, Subtractor subtractor) {
    gaps.add(shot.time());
    boolean blank = probes.isBlank(shot.pixels());
    // A blank frame of a scene that is itself blank is no cover.
    hasSeenSomething =
        hasSeenSomething || (!blank && hasWatched && !probes.isBlank(subtractor.background()));
    boolean covered = blank && (hasSeenSomething || probes.brightness(shot.pixels()) < DARK);
    Foreground found =
        covered
            ? Foreground.none(canvas.size(), Foreground.State.COVERED)
            : subtractor.apply(shot.pixels(), shot.time());
    boolean changedState = found.state() != state;
    if (changedState) {
      enter(found.state(), shot.time());
    }
    hasWatched |= state == Foreground.State.WATCHING;
    if (changedState || shot.time() - lastLook >= 1 / LOOKS_PER_SECOND - 0.03) {
      follow(shot, found, subtractor);
    }
    return found.mask();
  }

  private void follow(Watch.Shot shot, Foreground found, Subtractor subtractor) {
    lastLook = shot.time();
    boolean upset =
        state == Foreground.State.UPSET || (state == Foreground.State.COVERED && hasSeenSomething);
    upsets.add(
        shot.time(),
        upset
            ? List.of(new Region(new Box(shot.number(), 0, 0, shown.width(), shown.height()), 1))
            : List.of());
    objects.add(
        shot.time(),
        upset
            ? List.of()
            : found.patches().stream()
                .filter(patch -> patch.area() >= rules.leastArea() * canvas.size().area())
                .sorted(Comparator.comparingDouble(Foreground.Patch::area).reversed())
                .limit(MOST_PATCHES)
                .map(patch -> region(shot.number(), patch))
                .toList());
    Set<Integer> wanted = new HashSet<>(objects.bestFrames());
    wanted.addAll(upsets.bestFrames());
    snapshots.keySet().retainAll(wanted);
    if (wanted.contains(shot.number())) {
      snapshots.put(
          shot.number(), new Snapshot(subtractor.background(), shot.pixels(), found.mask()));
    }
  }

  /**
   * Whatever is in a mask has passed the threshold; larger and firmer patches score further above
   * it.
   */
  private Region region(int frame, Foreground.Patch patch) {
    Rect box = patch.box();
    double size = Math.sqrt(patch.area() / canvas.size().area());
    return new Region(
        Box.ofCells(
            frame, box.x, box.y, box.x + box.width, box.y + box.height, canvas.size(), shown),
        rules.threshold() + (1 - rules.threshold()) * patch.strength() * size / (size + 0.03));
  }

  private void enter(Foreground.State next, double time) {
    Span span = new Span(stateSince, time);
    switch (state) {
      case LEARNING -> account.deny(span, Uninspected.Reason.LEARNING);
      case COVERED -> account.deny(span, Uninspected.Reason.OBSCURED);
      default -> account.vouch(span);
    }
    state = next;
    stateSince = time;
  }

  int firstUndecidedFrame() {
    return Math.min(objects.firstOpenFrame(), upsets.firstOpenFrame());
  }

  void finish(Extent extent) {
    enter(Foreground.State.WATCHING, extent.span().end());
    objects.finish();
    upsets.finish();
    extent.damaged().forEach(span -> account.deny(span, Uninspected.Reason.DAMAGED));
    gaps.finish().forEach(span -> account.deny(span, Uninspected.Reason.NOT_RECORDED));
  }

  /** Complete once the recording has ended. */
  public CoverageAccount account() {
    return account;
  }
}
