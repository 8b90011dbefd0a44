package cdetect.events;

import cdetect.model.Event;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Follows regions from frame to frame, and reports each track that was strong and long enough, once
 * it ends.
 */
public final class Tracker {
  private static final double LEAST_AFFINITY = 0.72;

  /**
   * What it takes to be an event.
   *
   * @param threshold the score that it must exceed
   * @param leastSeconds how long it must be in view
   * @param gapSeconds how long it may go unseen and still be the same event
   */
  public record Rules(double threshold, double leastSeconds, double gapSeconds) {}

  private record Link(Track track, int region, double affinity) {}

  private final Rules rules;
  private final Resolution frame;
  private final Consumer<Event> sink;
  private final List<Track> open = new ArrayList<>();

  /**
   * The latest track that began with a part of each open one. If a thing shows as two regions for
   * one frame, its track may go on with the part that then vanishes; the other is its real sequel.
   */
  private final Map<Track, Track> splitOff = new HashMap<>();

  private double lastTime = Double.NaN;

  /** The time between the last two frames. */
  private double step;

  public Tracker(Rules rules, Resolution frame, Consumer<Event> sink) {
    this.rules = rules;
    this.frame = frame;
    this.sink = sink;
  }

  /** Takes the regions of the next inspected frame. */
  public void add(double time, List<Region> regions) {
    // In a time-lapse, what was in the last frame has not gone unseen.
    double before = lastTime;
    close(track -> track.lastTime() < before && time - track.lastTime() > rules.gapSeconds());
    lastTime = time;
    step = Double.isNaN(before) ? 0 : time - before;
    List<Link> links = new ArrayList<>();
    for (Track track : open) {
      for (int i = 0; i < regions.size(); i++) {
        double affinity =
            track.affinity(
                regions.get(i), Math.min(time - track.lastTime(), rules.gapSeconds()), step);
        if (affinity > LEAST_AFFINITY) {
          links.add(new Link(track, i, affinity));
        }
      }
    }
    links.sort(Comparator.comparingDouble(Link::affinity).reversed());
    Set<Track> continued = new HashSet<>();
    BitSet placed = new BitSet();
    for (Link link : links) {
      if (!placed.get(link.region()) && continued.add(link.track())) {
        link.track().add(regions.get(link.region()), time);
        placed.set(link.region());
      }
    }
    for (int i = placed.nextClearBit(0); i < regions.size(); i = placed.nextClearBit(i + 1)) {
      int region = i;
      Track started = new Track(regions.get(region), time, frame);
      open.add(started);
      links.stream()
          .filter(link -> link.region() == region)
          .findFirst()
          .ifPresent(link -> splitOff.put(link.track(), started));
    }
  }

  /** The frame that shows each unfinished track best so far. */
  public List<Integer> bestFrames() {
    return open.stream().map(Track::bestFrame).toList();
  }

  /** No event that is still to come begins before this frame. */
  public int firstOpenFrame() {
    return open.stream().mapToInt(Track::firstFrame).min().orElse(Integer.MAX_VALUE);
  }

  /** Ends every track. */
  public void finish() {
    close(track -> true);
  }

  private void close(Predicate<Track> ended) {
    for (Iterator<Track> tracks = open.iterator(); tracks.hasNext(); ) {
      Track track = tracks.next();
      if (ended.test(track)) {
        tracks.remove();
        Track part = splitOff.remove(track);
        if (part != null && open.contains(part) && part.follows(track)) {
          part.extendBack(track);
          continue;
        }
        Event event = track.toEvent();
        if (track.duration() + step >= rules.leastSeconds() && event.score() > rules.threshold()) {
          sink.accept(event);
        }
      }
    }
  }
}
