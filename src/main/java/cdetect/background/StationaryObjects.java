package cdetect.background;

import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.opencv.core.Point;
import org.opencv.core.Rect;

/** Finds what was left and what was taken, among the patches that stay in one place. */
final class StationaryObjects {
  /** An object that rests this long was left. At the recording's end, the shorter time will do. */
  private static final double LEFT_SECONDS = 10;

  private static final double LAST_SECONDS = 2;

  /** The place that an object has left must show for this long. */
  private static final double GHOST_SECONDS = 1;

  /** A patch may go unseen for this long, and stay the same thing. */
  private static final double GAP_SECONDS = 1;

  private static final double SAME_PLACE = 0.65;

  /** A patch, and the frame and background in which it was seen. */
  record Sighting(Foreground.Patch patch, Frame frame, byte[] background) {}

  private static final class Resting {
    final Foreground.Patch patch;
    final Frame first;
    byte[] background = {};
    double lastSeen;

    /** When it was last seen on its own, with nothing passing in front. */
    double lastAlone;

    boolean reported;

    Resting(Foreground.Patch patch, Frame first) {
      this.patch = patch;
      this.first = first;
      lastSeen = first.time();
      lastAlone = first.time();
    }

    double seconds() {
      return lastAlone - first.time();
    }
  }

  private record Left(Box box, double until) {}

  private final WorkingArea area;
  private final Resolution shown;
  private final List<Resting> resting = new ArrayList<>();
  private final List<Left> left = new ArrayList<>();

  StationaryObjects(WorkingArea area, Resolution shown) {
    this.area = area;
    this.shown = shown;
  }

  /** Takes a frame's patches, and returns what is now known to have been taken away. */
  List<Sighting> add(Frame frame, List<Foreground.Patch> patches, Subtractor model) {
    List<Sighting> taken = new ArrayList<>();
    List<Foreground.Patch> unknown = new ArrayList<>(patches);
    // What has only moved aside has not been taken.
    unknown.removeIf(ghost ->
        ghost.ghost()
            && patches.stream().anyMatch(other -> !other.ghost() && isNear(ghost, other)));
    for (Iterator<Resting> all = resting.iterator(); all.hasNext(); ) {
      Resting one = all.next();
      if (unknown.removeIf(patch -> isSame(one.patch, patch))) {
        one.lastAlone = frame.time();
        one.lastSeen = frame.time();
        if (!one.reported && one.seconds() >= (one.patch.ghost() ? GHOST_SECONDS : LEFT_SECONDS)) {
          report(one, model.background(), taken);
        }
      } else if (one.reported && patches.stream().anyMatch(patch -> hides(patch, one.patch))) {
        one.lastSeen = frame.time();
      } else if (!one.reported || frame.time() - one.lastSeen > GAP_SECONDS) {
        all.remove();
        if (one.reported && !one.patch.ghost() && isGone(one, frame)) {
          taken.add(new Sighting(one.patch, frame, one.first.pixels()));
        }
      }
    }
    unknown.forEach(patch -> resting.add(new Resting(patch, frame)));
    return taken;
  }

  private void report(Resting one, byte[] background, List<Sighting> taken) {
    one.reported = true;
    one.background = background;
    if (one.patch.ghost()) {
      taken.add(new Sighting(one.patch, one.first, background));
    } else {
      left.add(new Left(one.patch.in(0, area.size(), shown), one.lastAlone));
    }
  }

  /** Call after the last frame. */
  void finish() {
    resting.stream()
        .filter(one -> !one.reported && !one.patch.ghost() && one.seconds() >= LAST_SECONDS)
        .forEach(one -> report(one, one.background, List.of()));
  }

  /** Whether an event that has ended was of something that came to rest. */
  boolean wasLeft(Event event) {
    return left.removeIf(object ->
        event.start() <= object.until()
            && event.boxes().stream().anyMatch(box -> box.overlap(object.box()) > SAME_PLACE));
  }

  /** No event that is still to come begins before this frame. */
  int firstOpenFrame() {
    return resting.stream()
        .filter(one -> one.patch.ghost() && !one.reported)
        .mapToInt(one -> one.first.number())
        .min()
        .orElse(Integer.MAX_VALUE);
  }

  private boolean isSame(Foreground.Patch a, Foreground.Patch b) {
    Resolution size = area.size();
    return a.ghost() == b.ghost() && a.in(0, size, size).overlap(b.in(0, size, size)) > SAME_PLACE;
  }

  private static boolean isNear(Foreground.Patch ghost, Foreground.Patch object) {
    Rect a = ghost.box();
    Rect b = object.box();
    int across = Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
    int down = Math.max(a.y - b.y - b.height, b.y - a.y - a.height);
    return Math.max(across, down) < Math.max(a.width, a.height);
  }

  private static boolean hides(Foreground.Patch front, Foreground.Patch back) {
    Rect box = back.box();
    return front.box().contains(new Point(box.x + box.width / 2.0, box.y + box.height / 2.0));
  }

  /** An object also vanishes from the masks when the model absorbs it, but then it still shows. */
  private boolean isGone(Resting one, Frame frame) {
    PixelSamples place = new PixelSamples(area.size(), one.patch.box(), area.watched(), 200);
    return place.distance(frame.pixels(), one.background)
        < place.distance(frame.pixels(), one.first.pixels());
  }
}
