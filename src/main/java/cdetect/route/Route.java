package cdetect.route;

import static java.util.Objects.requireNonNull;

import cdetect.events.Region;
import cdetect.events.Tracker;
import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.model.Event;
import cdetect.model.Match;
import cdetect.model.Resolution;
import cdetect.network.FeatureCache;
import cdetect.route.comparison.Comparison;
import cdetect.route.comparison.FrameComparator;
import cdetect.route.comparison.Pair;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.Registrar;
import cdetect.route.temporal.Alignment;
import cdetect.route.temporal.TemporalAligner;
import cdetect.video.Fetcher;
import cdetect.work.Progress;
import cdetect.work.Stopwatch;
import cdetect.work.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.opencv.core.Mat;

/**
 * The pipeline after compression: align in time, align in space, compare, and follow regions.
 *
 * @param pixels how many pixels a frame has while it is registered and compared, at most
 */
public record Route(
    TemporalAligner aligner,
    Registrar registrar,
    FrameComparator comparator,
    FeatureCache cache,
    Ignored ignored,
    int pixels,
    double threshold,
    Workers workers) {
  /** A change may go unseen for this long, behind something or in blur, and still be one event. */
  private static final double GAP_SECONDS = 3.1;

  /** A region loses up to this share of its score in a frame that was barely registered. */
  private static final double DOUBT = 0.2;

  /** Receives each compared frame's pictures, in any order and from any thread. */
  public interface MapSink {
    /** {@code compared} is 1 where the mask can be believed. */
    void accept(int frame, Comparison comparison, Grid compared);
  }

  /**
   * The target as the aligner left it, one look for each of its key frames, and the events in order
   * of their start.
   */
  public record Result(
      Traversal target, List<Look> looks, List<Event> events, List<String> warnings) {
    public List<Match> matches() {
      return looks.stream().map(Look::match).toList();
    }
  }

  private record Task(Match match, Mat reference, Mat target) {}

  private record Finding(Look look, List<Region> regions) {}

  public Result run(
      Traversal reference, Traversal patrol, MapSink maps, Progress progress, Stopwatch watch) {
    progress.begin("Aligning", patrol.keys().size());
    Alignment alignment = aligner.align(reference, patrol, progress);
    Traversal target = alignment.target();
    watch.lap("alignment");

    List<Match> matched =
        alignment.matches().stream().filter(match -> match.reference() != null).toList();
    Map<Match, Look> looks = new HashMap<>();
    List<Event> events = new ArrayList<>();
    Tracker tracker =
        new Tracker(
            new Tracker.Rules(threshold, 0, GAP_SECONDS), target.video().size(), events::add);
    progress.begin("Comparing", matched.size());
    this.<Finding>forEachOverlay(
        registrar::registerForComparison,
        reference,
        target,
        matched,
        (look, overlay) ->
            inspect(look, new Pair(overlay, ignored, cache, workers), target.video().size(), maps),
        finding -> {
          Look look = finding.look();
          looks.put(look.match(), look);
          if (look.isInspected()) {
            tracker.add(target.timeline().time(look.match().target()), finding.regions());
          }
          progress.reached(looks.size());
        });
    tracker.finish();
    watch.lap("comparison");

    events.sort(Comparator.comparingDouble(Event::start).thenComparingDouble(Event::end));
    return new Result(
        target,
        alignment.matches().stream()
            .map(match -> looks.getOrDefault(match, Look.unmatched(match)))
            .toList(),
        IntStream.range(0, events.size()).mapToObj(i -> events.get(i).withId(i + 1)).toList(),
        alignment.warnings());
  }

  public Route withPixels(int most) {
    return new Route(aligner, registrar, comparator, cache, ignored, most, threshold, workers);
  }

  private Finding inspect(Look look, Pair pair, Resolution shown, MapSink maps) {
    Comparison comparison = comparator.compare(pair, look.match().target(), shown);
    maps.accept(
        look.match().target(),
        comparison,
        look.isInspected()
            ? pair.compared(comparison.map().size())
            : new Grid(comparison.map().size()));
    double trust = 1 - DOUBT * (1 - look.confidence());
    return new Finding(
        look, comparison.regions().stream().map(region -> region.discounted(trust)).toList());
  }

  /**
   * Lays each match's reference frame on its target frame, works on several at once, and hands the
   * results over in order.
   */
  public <T> void forEachOverlay(
      Traversal reference,
      Traversal target,
      List<Match> matches,
      BiFunction<Look, Overlay, T> work,
      Consumer<T> sink) {
    forEachOverlay(registrar::register, reference, target, matches, work, sink);
  }

  private <T> void forEachOverlay(
      BiFunction<Mat, Mat, Overlay> registration,
      Traversal reference,
      Traversal target,
      List<Match> matches,
      BiFunction<Look, Overlay, T> work,
      Consumer<T> sink) {
    Iterator<Match> next = matches.iterator();
    Resolution size = target.video().size().atMost(pixels);
    try (Fetcher references =
            reference.fetch(
                matches.stream().mapToInt(match -> requireNonNull(match.reference())).toArray(),
                reference.video().size().withArea(size.area(), 1));
        Fetcher targets = target.fetch(matches.stream().mapToInt(Match::target).toArray(), size)) {
      workers.<Task, T>stream(
          () -> next.hasNext() ? new Task(next.next(), references.next(), targets.next()) : null,
          task -> {
            try (Mats mats = new Mats();
                Overlay overlay =
                    registration.apply(mats.own(task.reference()), mats.own(task.target()))) {
              return work.apply(
                  new Look(task.match(), overlay.leaveOut(ignored), overlay.confidence()), overlay);
            }
          },
          sink);
    }
  }
}
