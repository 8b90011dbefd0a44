package cdetect.route;

import static java.util.Objects.requireNonNull;

import cdetect.events.Region;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.model.Match;
import cdetect.model.Resolution;
import cdetect.network.FeatureCache;
import cdetect.route.comparison.Comparison;
import cdetect.route.comparison.FrameComparator;
import cdetect.route.comparison.Pair;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.route.inspection.Footprint;
import cdetect.route.inspection.FrameResult;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.Registrar;
import cdetect.route.temporal.Sampling;
import cdetect.video.Fetcher;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.opencv.core.Mat;

/**
 * Spatial alignment and comparison of every matched pair of frames, several at a time.
 *
 * @param pixels how many pixels a frame has while it is registered and compared, at most
 */
public record PairComparison(
    Registrar registrar,
    FrameComparator comparator,
    FeatureCache cache,
    Ignored ignored,
    int pixels,
    Workers workers) {
  public static final int PAPER_PIXELS = 1920 * 1080;

  /**
   * Where a frame's neighbours lie along the reference, in seconds: at checkpoints, nearest first.
   */
  private static final double[] NEIGHBOURS = {-0.5, 0.5, -1.5, 1.5};

  /** A region loses up to this share of its score in a frame that was barely registered. */
  private static final double DOUBT = 0.6;

  /** Receives each compared frame's pictures, in any order and from any thread. */
  public interface MapSink {
    void accept(int frame, Comparison comparison);
  }

  /** Receives each inspected frame's time and regions, in order. */
  public interface RegionSink {
    void accept(double time, List<Region> regions);
  }

  /** The matched reference frame comes first, and then any neighbours. */
  private record Task(Match match, List<Mat> references, Mat target) {}

  private record Registered(FrameResult result, Overlay overlay) {}

  private record Finding(FrameResult result, List<Region> regions) {}

  /** Returns a result for each match. */
  List<FrameResult> compare(
      Traversal reference, Sampling pairs, MapSink maps, RegionSink regions, Progress progress) {
    Traversal target = pairs.target();
    List<Match> matched =
        pairs.matches().stream().filter(match -> match.reference() != null).toList();
    Map<Match, FrameResult> results = new HashMap<>();
    progress.begin("Comparing", matched.size());
    this.<Finding>forEachTask(
        reference,
        target,
        matched,
        frame -> comparator.usesNeighbours() ? neighbours(reference, frame) : IntStream.empty(),
        (task, scope) -> inspect(task, scope, target.video().size(), maps),
        finding -> {
          FrameResult result = finding.result();
          results.put(result.match(), result);
          if (result.isInspected()) {
            regions.accept(target.timeline().time(result.match().target()), finding.regions());
          }
          progress.reached(results.size());
        });
    return pairs.matches().stream()
        .map(match -> results.getOrDefault(match, FrameResult.unmatched(match)))
        .toList();
  }

  public PairComparison withPixels(int most) {
    return new PairComparison(registrar, comparator, cache, ignored, most, workers);
  }

  private static IntStream neighbours(Traversal reference, int frame) {
    double time = reference.timeline().time(frame);
    return DoubleStream.of(NEIGHBOURS)
        .mapToObj(step -> reference.keys().get(reference.keyAt(time + step)))
        .filter(key -> key.number() != frame && !key.blank())
        .mapToInt(KeyFrame::number)
        .distinct();
  }

  private Finding inspect(Task task, Mats scope, Resolution shown, MapSink maps) {
    Function<Mat, Registered> register =
        picture -> registered(task, registrar.registerForComparison(picture, task.target()), scope);
    Function<Registered, Pair> pair = done -> new Pair(done.overlay(), cache, workers);
    Registered nearest = register.apply(task.references().getFirst());
    int frame = task.match().target();
    List<FrameComparator.Neighbour> neighbours =
        task.references().stream()
            .skip(1)
            .<FrameComparator.Neighbour>map(picture ->
                () ->
                    Optional.of(register.apply(picture))
                        .filter(other -> other.result().isInspected())
                        .map(pair))
            .toList();
    Comparison comparison =
        nearest.result().isInspected()
            ? comparator.compare(pair.apply(nearest), neighbours, frame, shown)
            : comparator.unregistered(pair.apply(nearest), shown);
    maps.accept(frame, comparison);
    double coverage =
        comparison.compared().mean() / ignored.watchedShare(comparison.compared().size());
    double trust = 1 - DOUBT * (1 - nearest.result().confidence());
    return new Finding(
        nearest
            .result()
            .covering(
                coverage,
                Footprint.of(nearest.overlay(), comparison.compared()),
                comparison.regions().isEmpty() ? null : nearest.overlay().projection()),
        comparison.regions().stream().map(region -> region.discounted(trust)).toList());
  }

  private Registered registered(Task task, Overlay overlay, Mats scope) {
    Stream.of(overlay.reference(), overlay.target(), overlay.valid()).forEach(scope::own);
    return new Registered(
        new FrameResult(task.match(), overlay.leaveOut(ignored), overlay.confidence()), overlay);
  }

  /**
   * Lays each match's reference frame on its target frame, works on several at once, and hands the
   * results over in order.
   */
  public <T> void forEachOverlay(
      Traversal reference,
      Traversal target,
      List<Match> matches,
      BiFunction<Match, Overlay, T> work,
      Consumer<T> sink) {
    forEachTask(
        reference,
        target,
        matches,
        _ -> IntStream.empty(),
        (task, scope) -> {
          Registered done =
              registered(
                  task, registrar.register(task.references().getFirst(), task.target()), scope);
          return work.apply(task.match(), done.overlay());
        },
        sink);
  }

  private <T> void forEachTask(
      Traversal reference,
      Traversal target,
      List<Match> matches,
      IntFunction<IntStream> neighbours,
      BiFunction<Task, Mats, T> work,
      Consumer<T> sink) {
    Function<Match, IntStream> wanted =
        match -> {
          int frame = requireNonNull(match.reference());
          return IntStream.concat(IntStream.of(frame), neighbours.apply(frame));
        };
    Iterator<Match> next = matches.iterator();
    Resolution size = target.video().size().atMost(pixels);
    try (Fetcher references =
            reference.fetch(
                matches.stream().flatMapToInt(wanted).toArray(),
                reference.video().size().withArea(size.area(), 1));
        Fetcher targets = target.fetch(matches.stream().mapToInt(Match::target).toArray(), size)) {
      Function<Match, Task> fetch =
          match ->
              new Task(
                  match,
                  wanted.apply(match).mapToObj(_ -> references.next()).toList(),
                  targets.next());
      workers.<Task, T>stream(
          () -> next.hasNext() ? fetch.apply(next.next()) : null,
          task -> {
            try (Mats scope = new Mats()) {
              scope.own(task.target());
              task.references().forEach(scope::own);
              return work.apply(task, scope);
            }
          },
          sink);
    }
  }
}
