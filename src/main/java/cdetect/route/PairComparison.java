package cdetect.route;

import static java.util.Objects.requireNonNull;

import cdetect.events.Region;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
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
import cdetect.route.inspection.Preview;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.Projection;
import cdetect.route.spatial.Registrar;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.opencv.core.Mat;

/**
 * Spatial alignment and comparison of every matched pair of frames. With several references,
 * something is a change only if it differs from each that shows its place.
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

  /**
   * A frame with no region above this, and this much of it compared, needs no further reference.
   */
  private static final double NEGLIGIBLE = 0.2;

  private static final double WHOLE_FRAME = 0.9;

  /** Bounds the memory for previews, at about 100 kB each. */
  private static final int MOST_PREVIEWS = 2000;

  /** Receives each compared frame's pictures, in any order and from any thread. */
  public interface MapSink {
    void accept(int frame, Comparison comparison);
  }

  /** Receives each inspected frame's time and regions, in order. */
  public interface RegionSink {
    void accept(double time, List<Region> regions);
  }

  /** A reference, and its frame for each target frame that has one. */
  record Matched(Traversal reference, Map<Integer, Integer> frames) {
    static Matched of(Traversal reference, List<Match> matches) {
      return new Matched(
          reference,
          matches.stream()
              .filter(match -> match.reference() != null)
              .collect(
                  Collectors.toMap(Match::target, match -> requireNonNull(match.reference()))));
    }
  }

  /** An overlay, and the share of the target that it shows. */
  private record Registered(Overlay overlay, double coverage) {
    boolean isSound() {
      return FrameResult.isSound(coverage, overlay.confidence());
    }
  }

  /** One target frame against one reference, or against that and further ones. */
  private record Finding(int reference, Registered registered, Comparison comparison) {
    boolean isNotable() {
      return comparison.regions().stream().anyMatch(region -> region.score() > NEGLIGIBLE);
    }
  }

  private record Done(FrameResult result, List<Region> regions) {}

  /** Returns a result for each of the target's key frames. */
  List<FrameResult> compare(
      List<Matched> references,
      Traversal target,
      MapSink maps,
      RegionSink regions,
      Progress progress) {
    int[] frames =
        Arrays.stream(target.keyNumbers())
            .filter(frame -> references.stream().anyMatch(one -> one.frames().containsKey(frame)))
            .toArray();
    Map<Integer, FrameResult> results = new HashMap<>();
    AtomicInteger previews = new AtomicInteger();
    progress.begin("Comparing", frames.length);
    new FramePairs(target, pixels, workers)
        .<Done>forEach(
            frames,
            references.stream()
                .map(one -> new FramePairs.Source(one.reference(), frame -> wanted(one, frame)))
                .toList(),
            (task, scope) -> inspect(task, references, scope, target.video().size(), maps),
            done -> {
              FrameResult result = done.result();
              boolean tooMany =
                  result.preview() != null && previews.incrementAndGet() > MOST_PREVIEWS;
              results.put(result.match().target(), tooMany ? result.withoutPreview() : result);
              if (result.isInspected()) {
                regions.accept(target.timeline().time(result.match().target()), done.regions());
              }
              progress.reached(results.size());
            });
    return Arrays.stream(target.keyNumbers())
        .mapToObj(
            frame -> results.getOrDefault(frame, new FrameResult(new Match(frame, null), 0, 0)))
        .toList();
  }

  private IntStream wanted(Matched matched, int targetFrame) {
    Integer frame = matched.frames().get(targetFrame);
    if (frame == null || !comparator.usesNeighbours()) {
      return Stream.ofNullable(frame).mapToInt(Integer::intValue);
    }
    Traversal reference = matched.reference();
    double time = reference.timeline().time(frame);
    IntStream neighbours =
        DoubleStream.of(NEIGHBOURS)
            .mapToObj(step -> reference.keys().get(reference.keyAt(time + step)))
            .filter(key -> !key.blank())
            .mapToInt(KeyFrame::number);
    return IntStream.concat(IntStream.of(frame), neighbours).distinct();
  }

  private Done inspect(
      FramePairs.Task task, List<Matched> references, Mats scope, Resolution shown, MapSink maps) {
    Finding found = null;
    for (int i = 0; i < references.size() && (found == null || isOpen(found)); i++) {
      if (!task.references().get(i).isEmpty()) {
        Finding next = find(i, task, scope, shown);
        if (found == null || (!found.registered().isSound() && next.registered().isSound())) {
          found = next;
        } else if (next.registered().isSound()) {
          found =
              new Finding(
                  found.reference(),
                  found.registered(),
                  found.comparison().confirmedBy(next.comparison(), shown));
        }
      }
    }
    Comparison comparison = requireNonNull(found).comparison();
    Overlay overlay = found.registered().overlay();
    maps.accept(task.frame(), comparison);
    return new Done(
        new FrameResult(
            new Match(task.frame(), references.get(found.reference()).frames().get(task.frame())),
            found.reference(),
            references.getFirst().frames().get(task.frame()),
            Math.clamp(share(comparison), found.registered().coverage(), 1),
            overlay.confidence(),
            Footprint.of(overlay, comparison.compared()),
            found.isNotable()
                ? Preview.of(
                    task.references().get(found.reference()).getFirst(),
                    task.target(),
                    overlay.projection())
                : null),
        comparison.regions());
  }

  private boolean isOpen(Finding found) {
    return !found.registered().isSound()
        || found.isNotable()
        || share(found.comparison()) < WHOLE_FRAME;
  }

  private double share(Comparison comparison) {
    return comparison.compared().mean() / ignored.watchedShare(comparison.compared().size());
  }

  private Finding find(int reference, FramePairs.Task task, Mats scope, Resolution shown) {
    List<Mat> pictures = task.references().get(reference);
    Function<Mat, Registered> register =
        picture -> registered(registrar.registerForComparison(picture, task.target()), scope);
    Registered nearest = register.apply(pictures.getFirst());
    List<FrameComparator.Neighbour> neighbours =
        pictures.stream()
            .skip(1)
            .<FrameComparator.Neighbour>map(picture ->
                () ->
                    Optional.of(register.apply(picture))
                        .filter(Registered::isSound)
                        .map(this::pair))
            .toList();
    Comparison comparison =
        nearest.isSound()
            ? comparator.compare(pair(nearest), neighbours, task.frame(), shown)
            : comparator.unregistered(pair(nearest), shown);
    return new Finding(
        reference,
        nearest,
        comparison.discounted(1 - DOUBT * (1 - nearest.overlay().confidence())));
  }

  private Pair pair(Registered registered) {
    return new Pair(registered.overlay(), cache, workers);
  }

  private Registered registered(Overlay overlay, Mats scope) {
    Stream.of(overlay.reference(), overlay.target(), overlay.valid()).forEach(scope::own);
    return new Registered(overlay, overlay.leaveOut(ignored));
  }

  /** For pictures that are not whole frames. */
  public PairComparison ignoringNothing() {
    return new PairComparison(registrar, comparator, cache, Ignored.NOTHING, pixels, workers);
  }

  /** What differs between two pictures, and the way from the first to the second. */
  public record Difference(Comparison comparison, Projection projection) {}

  /**
   * Compares two pictures on their own, which stay the caller's. Empty if they cannot be
   * registered.
   */
  public Optional<Difference> between(Mat before, Mat now, Registrar how) {
    Resolution size = Pictures.resolution(now).atMost(pixels);
    try (Mats scope = new Mats()) {
      Mat first =
          scope.own(Pictures.resized(before, Pictures.resolution(before).withArea(size.area(), 1)));
      return Optional.of(
              registered(
                  how.registerForComparison(first, scope.own(Pictures.resized(now, size))), scope))
          .filter(Registered::isSound)
          .map(done ->
              new Difference(
                  comparator.compare(pair(done), List.of(), 0, size), done.overlay().projection()));
    }
  }

  /**
   * Lays each match's reference frame on its target frame at the paper's size, and hands the
   * results over in order.
   */
  public <T> void forEachOverlay(
      Traversal reference,
      Traversal target,
      List<Match> matches,
      BiFunction<Match, Overlay, T> work,
      Consumer<T> sink) {
    // A target frame may have two matches, so its results are handed over together.
    Map<Integer, List<Match>> byFrame =
        matches.stream()
            .collect(Collectors.groupingBy(Match::target, TreeMap::new, Collectors.toList()));
    IntFunction<IntStream> wanted =
        frame ->
            requireNonNull(byFrame.get(frame)).stream()
                .mapToInt(match -> requireNonNull(match.reference()));
    new FramePairs(target, PAPER_PIXELS, workers)
        .<List<T>>forEach(
            byFrame.keySet().stream().mapToInt(Integer::intValue).toArray(),
            List.of(new FramePairs.Source(reference, wanted)),
            (task, scope) -> {
              Iterator<Mat> pictures = task.references().getFirst().iterator();
              return requireNonNull(byFrame.get(task.frame())).stream()
                  .map(match ->
                      work.apply(
                          match,
                          registered(registrar.register(pictures.next(), task.target()), scope)
                              .overlay()))
                  .toList();
            },
            results -> results.forEach(sink));
  }
}
