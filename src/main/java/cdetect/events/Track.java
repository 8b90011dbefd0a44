package cdetect.events;

import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Resolution;
import cdetect.model.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One thing's regions, in order of time. Its memory is bounded however long it stays in view. */
final class Track {
  private static final int MOST_SIGHTINGS = 2000;
  private static final int RECENT_VIEWS = 3;

  /**
   * Views of one thing are far from independent, so each counts this share of the next stronger.
   */
  private static final double DISCOUNT = 0.4;

  /** Further views would add next to nothing. */
  private static final int COUNTED_VIEWS = 8;

  /** A sighting weaker than this share of the strongest is too vague to give a box. */
  private static final double FIRM = 0.6;

  private static final double CLEARLY_ONE_SIDED = 0.04;

  /**
   * How alike two regions are taken to look when they have no appearance: enough only if they
   * touch.
   */
  private static final double UNKNOWN_LIKENESS = 0.8;

  /** Between frames that are more seconds apart than this, a thing may move further. */
  private static final double USUAL_STEP = 0.65;

  private record Sighting(Box box, double time, double score, double addedness) {}

  private final Deque<Region> recent = new ArrayDeque<>();
  private final List<Sighting> sightings = new ArrayList<>();
  private List<Double> strongest = List.of();
  private double firstTime;
  private int firstFrame;
  private Region best;
  private final Resolution frame;
  private double lastTime;
  private int seen;
  private int stride = 1;

  Track(Region region, double time, Resolution frame) {
    this.frame = frame;
    firstTime = time;
    firstFrame = region.box().frame();
    best = region;
    add(region, time);
  }

  void add(Region region, double time) {
    recent.addLast(region);
    if (recent.size() > RECENT_VIEWS) {
      recent.removeFirst();
    }
    lastTime = time;
    count(Stream.of(region.score()));
    best = merit(region) > merit(best) ? region : best;
    if (seen++ % stride == 0 || bestFrame() == region.box().frame()) {
      sightings.add(new Sighting(region.box(), time, region.score(), region.addedness()));
    }
    if (sightings.size() == MOST_SIGHTINGS) {
      for (int i = 0; i < MOST_SIGHTINGS / 2; i++) {
        sightings.set(
            i,
            sightings.get(
                sightings.get(2 * i + 1).box().frame() == bestFrame() ? 2 * i + 1 : 2 * i));
      }
      sightings.subList(MOST_SIGHTINGS / 2, MOST_SIGHTINGS).clear();
      stride *= 2;
    }
  }

  private void count(Stream<Double> scores) {
    strongest =
        Stream.concat(strongest.stream(), scores)
            .sorted(Comparator.reverseOrder())
            .limit(COUNTED_VIEWS)
            .toList();
  }

  /** Whether this track began in the frame in which another ended, and can hold its boxes too. */
  boolean follows(Track earlier) {
    return earlier.lastTime == firstTime
        && earlier.sightings.size() + sightings.size() < MOST_SIGHTINGS;
  }

  /** Takes over the views of a track that it {@link #follows}. Their shared frame keeps one box. */
  void extendBack(Track earlier) {
    best = merit(earlier.best) > merit(best) ? earlier.best : best;
    if (earlier.best.equals(best) && bestFrame() == firstFrame) {
      sightings.removeIf(sighting -> sighting.box().frame() == firstFrame);
    } else {
      earlier.sightings.removeIf(sighting -> sighting.box().frame() == firstFrame);
    }
    sightings.addAll(0, earlier.sightings);
    count(earlier.strongest.stream());
    firstTime = earlier.firstTime;
    firstFrame = earlier.firstFrame;
  }

  /** How good a view is to look at: strong, large, and not cut off by the picture's edge. */
  private double merit(Region region) {
    Box box = region.box();
    boolean cut =
        box.x() == 0
            || box.y() == 0
            || box.x() + box.width() == frame.width()
            || box.y() + box.height() == frame.height();
    return region.score() * Math.pow(box.area(), 0.1) * (cut ? 0.75 : 1);
  }

  int firstFrame() {
    return firstFrame;
  }

  int bestFrame() {
    return best.box().frame();
  }

  double lastTime() {
    return lastTime;
  }

  double duration() {
    return lastTime - firstTime;
  }

  /** How well a region would continue this track: by looks, overlap, distance, delay and size. */
  double affinity(Region region, double delay, double step) {
    Box last = recent.getLast().box();
    Box next = region.box();
    double across =
        Math.max(
            0, Math.max(last.x() - next.x() - next.width(), next.x() - last.x() - last.width()));
    double down =
        Math.max(
            0, Math.max(last.y() - next.y() - next.height(), next.y() - last.y() - last.height()));
    return recent.stream().mapToDouble(earlier -> likeness(earlier, region)).max().orElseThrow()
        + 0.3 * last.overlap(next)
        - 1.5
            * Math.hypot(across, down)
            / Math.max(frame.width(), frame.height())
            / Math.clamp(step / USUAL_STEP, 1, 2)
        - 0.04 * delay
        - 0.05 * Math.abs(Math.log(last.area() / next.area()));
  }

  private static double likeness(Region a, Region b) {
    int length = Math.min(a.appearance().length, b.appearance().length);
    return length == 0
        ? UNKNOWN_LIKENESS
        : IntStream.range(0, length).mapToDouble(i -> a.appearance()[i] * b.appearance()[i]).sum();
  }

  /** A discounted noisy-OR: one view scores what it is worth, and no further view lowers that. */
  private double score() {
    double doubt = 1;
    for (int rank = 0; rank < strongest.size(); rank++) {
      doubt *= Math.pow(1 - strongest.get(rank), Math.pow(DISCOUNT, rank));
    }
    return 1 - doubt;
  }

  /** The event, without a number yet. */
  Event toEvent() {
    double strength = strongest.getFirst();
    List<Sighting> firm =
        sightings.stream()
            .filter(sighting ->
                sighting.score() >= FIRM * strength || sighting.box().frame() == bestFrame())
            .toList();
    double addedness = firm.stream().mapToDouble(Sighting::addedness).average().orElseThrow();
    Event.Kind kind =
        Math.abs(addedness) < CLEARLY_ONE_SIDED
            ? Event.Kind.CHANGED
            : addedness > 0 ? Event.Kind.ADDED : Event.Kind.REMOVED;
    double end = stride > 1 ? lastTime : firm.get(firm.size() - 1).time();
    return new Event(
        0,
        kind,
        Words.round(firm.get(0).time()),
        Words.round(end),
        Words.round(score()),
        bestFrame(),
        firm.stream().map(Sighting::box).toList());
  }
}
