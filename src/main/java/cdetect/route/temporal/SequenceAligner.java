package cdetect.route.temporal;

import cdetect.imaging.Ignored;
import cdetect.model.Match;
import cdetect.network.Network;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The default temporal alignment. Descriptors give a path for the whole sequence, good to about
 * half a second; geometry then places each key frame to within a frame or two, and shows where the
 * route is left. Where corners fail, a {@link Relocaliser} takes over.
 *
 * @param dino DINOv2, for the {@link Relocaliser}; null to rely on corners alone
 */
public record SequenceAligner(@Nullable Network dino, Ignored ignored, Workers workers)
    implements TemporalAligner {
  /** An estimate this far from the smooth path is taken again, from the path. */
  private static final double DOUBTFUL_SECONDS = 0.3;

  @Override
  public Alignment align(Traversal reference, Traversal target, Progress progress) {
    List<KeyFrame> keys = target.keys();
    if (reference.keys().size()
        == 1) { // A still has one place, and registration tells whether it is the right one.
      return new Alignment(
          keys.stream()
              .map(key ->
                  new Match(key.number(), key.blank() ? null : reference.keys().get(0).number()))
              .toList(),
          List.of());
    }
    Trajectory tracked = byCorners(reference, target, progress);
    Trajectory found =
        dino == null
            ? tracked
            : new Relocaliser(reference, target, dino, ignored, workers).recover(tracked);
    List<Match> matches =
        IntStream.range(0, keys.size())
            .mapToObj(key ->
                new Match(
                    keys.get(key).number(),
                    found.onRoute().get(key) && !keys.get(key).blank()
                        ? reference.soundFrameAt(found.path()[key])
                        : null))
            .toList();
    return new Alignment(matches, found.path(), List.of());
  }

  private Trajectory byCorners(Traversal reference, Traversal target, Progress progress) {
    List<KeyFrame> keys = target.keys();
    Similarities similarities = new Similarities(reference.keys(), keys);
    int[] places = new ViterbiSearch(reference.keys(), keys, similarities).run();
    double[] times = keys.stream().mapToDouble(KeyFrame::time).toArray();
    double[] guesses =
        Arrays.stream(places).mapToDouble(place -> reference.keys().get(place).time()).toArray();
    PositionEstimate[] estimates =
        Arrays.stream(guesses).mapToObj(PositionEstimate::none).toArray(PositionEstimate[]::new);
    GeometricLocaliser localiser = new GeometricLocaliser(reference, target, ignored, workers);

    localiser.localise(
        chosen(guesses, key -> !keys.get(key).blank()),
        (key, estimate) -> {
          estimates[key] = estimate;
          progress.reached(key + 1L);
        });
    double[] draft = Smoother.smooth(times, guesses, estimates);
    localiser.localise(
        chosen(
            draft,
            key ->
                !keys.get(key).blank()
                    && Math.abs(draft[key] - estimates[key].time()) > DOUBTFUL_SECONDS),
        (key, estimate) ->
            estimates[key] =
                estimate.support() > 0.8 * estimates[key].support() ? estimate : estimates[key]);
    double[] path = Smoother.smooth(times, guesses, estimates);

    BitSet onRoute =
        OnRoute.decide(
            times,
            path,
            estimates,
            IntStream.range(0, places.length)
                .mapToDouble(key -> similarities.between(key, places[key]))
                .toArray());
    return new Trajectory(path, estimates, onRoute);
  }

  private static SortedMap<Integer, Double> chosen(double[] guesses, IntPredicate wanted) {
    SortedMap<Integer, Double> chosen = new TreeMap<>();
    IntStream.range(0, guesses.length).filter(wanted).forEach(key -> chosen.put(key, guesses[key]));
    return chosen;
  }
}
