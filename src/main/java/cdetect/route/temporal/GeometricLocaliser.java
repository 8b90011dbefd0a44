package cdetect.route.temporal;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.route.compression.StaticMask;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.ContrastImage;
import cdetect.route.spatial.CornerTracks;
import cdetect.video.Fetcher;
import cdetect.work.Workers;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * Takes a geometric estimate of target key frames, each starting from a guess of its time in the
 * reference.
 */
record GeometricLocaliser(Traversal reference, Traversal target, Ignored ignored, Workers workers) {
  /** How far from the guess reference frames are held ready. */
  private static final double REACH_SECONDS = 2.2;

  /** A longer baseline gives better depths. The shorter one serves a camera too fast for it. */
  private static final double[] BASELINE_SECONDS = {1, 0.25};

  private static final int ENOUGH_TRACKS = 50;
  private static final int MOST_MOVES = 3;
  private static final double CLOSE_SECONDS = 0.25;

  /** A reference key frame. What is worked out from it serves every target frame nearby. */
  private static final class ReferenceView {
    private final byte[] pixels;
    private final Resolution size;
    private @Nullable ContrastImage texture;
    private volatile @Nullable Parallax parallax;

    ReferenceView(Mat picture) {
      pixels = Pictures.bytes(picture);
      size = Pictures.resolution(picture);
      picture.release();
    }

    synchronized ContrastImage texture(Ignored ignored) {
      if (texture == null) {
        try (Mats mats = new Mats()) {
          texture = new ContrastImage(mats.own(Pictures.of(size, pixels)), ignored);
        }
      }
      return texture;
    }
  }

  private record Task(
      int key, Mat picture, double guess, NavigableMap<Integer, ReferenceView> views) {}

  /** Hands an estimate for each guessed key frame, by its index, to the sink. */
  void localise(SortedMap<Integer, Double> guesses, BiConsumer<Integer, PositionEstimate> sink) {
    NavigableMap<Integer, ReferenceView> held = new TreeMap<>();
    Iterator<Map.Entry<Integer, Double>> next = guesses.entrySet().iterator();
    try (Fetcher references =
            reference.fetch(
                plan(guesses.values()), ContrastImage.sizeFor(reference.video().size()));
        Fetcher targets =
            target.fetch(
                guesses.keySet().stream()
                    .mapToInt(key -> target.keys().get(key).number())
                    .toArray(),
                ContrastImage.sizeFor(target.video().size()))) {
      workers.<Task, Map.Entry<Integer, PositionEstimate>>stream(
          () -> {
            if (!next.hasNext()) {
              return null;
            }
            Map.Entry<Integer, Double> guess = next.next();
            List<Integer> window = window(guess.getValue());
            held.keySet().retainAll(window);
            window.forEach(
                key -> held.computeIfAbsent(key, _ -> new ReferenceView(references.next())));
            return new Task(guess.getKey(), targets.next(), guess.getValue(), new TreeMap<>(held));
          },
          task -> Map.entry(task.key(), locate(task)),
          estimate -> sink.accept(estimate.getKey(), estimate.getValue()));
    }
  }

  /** The reference frames in the order in which they enter the window. */
  private int[] plan(Collection<Double> guesses) {
    IntStream.Builder plan = IntStream.builder();
    List<Integer> held = List.of();
    for (double guess : guesses) {
      List<Integer> window = window(guess);
      for (int key : window) {
        if (!held.contains(key)) {
          plan.add(reference.keys().get(key).number());
        }
      }
      held = window;
    }
    return plan.build().toArray();
  }

  private List<Integer> window(double guess) {
    int middle = reference.keyAt(guess);
    int first = Math.max(0, Math.min(middle - 1, reference.keyAt(guess - REACH_SECONDS)));
    int last =
        Math.min(
            reference.keys().size() - 1,
            Math.max(middle + 1, reference.keyAt(guess + REACH_SECONDS)));
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  private PositionEstimate locate(Task task) {
    ContrastImage seen = new ContrastImage(task.picture(), ignored);
    task.picture().release();
    PositionEstimate estimate = PositionEstimate.none(task.guess());
    Set<Integer> tried = new HashSet<>();
    while (tried.size() < MOST_MOVES) {
      int key = nearest(task, estimate.time());
      if (!tried.add(key)) {
        break;
      }
      ContrastImage known = texture(task, key);
      PositionEstimate closer =
          PositionEstimate.measure(
              time(key),
              parallax(task, key),
              CornerTracks.acrossPasses(known, seen),
              known.size(),
              seen.size(),
              StaticMask.mayDifferInScale(reference, target));
      if (closer.support() == 0) {
        break;
      }
      estimate = closer;
      if (Math.abs(estimate.time() - time(key)) < CLOSE_SECONDS) {
        break;
      }
    }
    return estimate;
  }

  /** Two tasks may work it out at once, and get the same. */
  private Parallax parallax(Task task, int key) {
    ReferenceView view = requireNonNull(task.views().get(key));
    Parallax known = view.parallax;
    if (known == null) {
      known = parallax(task, key, BASELINE_SECONDS[0], CornerTracks::nearby);
      if (known.count() < ENOUGH_TRACKS) {
        known = known.orBetter(parallax(task, key, BASELINE_SECONDS[1], CornerTracks::nearby));
      }
      if (known.count()
          < ENOUGH_TRACKS) { // A view to the side or down may shift too far to be tracked.
        known =
            known.orBetter(parallax(task, key, BASELINE_SECONDS[1], CornerTracks::acrossPasses));
      }
      view.parallax = known;
    }
    return known;
  }

  private Parallax parallax(
      Task task,
      int key,
      double baseline,
      BiFunction<ContrastImage, ContrastImage, CornerTracks> tracker) {
    int partner = partner(key, baseline);
    return Parallax.of(
        tracker.apply(texture(task, key), texture(task, partner)),
        texture(task, key).size(),
        time(partner) - time(key));
  }

  /**
   * An earlier key frame, whose wider view keeps the corners in the picture; at the start, a later
   * one.
   */
  private int partner(int key, double seconds) {
    boolean early = time(key) - time(0) < seconds - 1e-3 && key < reference.keys().size() - 1;
    return early
        ? Math.max(key + 1, reference.keyAt(time(key) + seconds))
        : Math.min(key - 1, reference.keyAt(time(key) - seconds));
  }

  /** The key frame nearest to a time among those whose partners are at hand. */
  private int nearest(Task task, double time) {
    return task.views().keySet().stream()
        .filter(key ->
            Arrays.stream(BASELINE_SECONDS)
                .allMatch(seconds -> task.views().containsKey(partner(key, seconds))))
        .min(Comparator.comparingDouble(key -> Math.abs(time(key) - time)))
        .orElseThrow();
  }

  private ContrastImage texture(Task task, int key) {
    return requireNonNull(task.views().get(key)).texture(ignored.inReference());
  }

  private double time(int key) {
    return reference.keys().get(key).time();
  }
}
