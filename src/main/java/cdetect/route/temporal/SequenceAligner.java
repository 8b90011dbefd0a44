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
 * @param movesKeys whether the key frames may be moved to a {@link Rendezvous}
 * @param dino DINOv2, for the {@link Relocaliser}; null to rely on corners alone
 */
public record SequenceAligner(
    boolean movesKeys, @Nullable Network dino, Ignored ignored, Workers workers)
    implements TemporalAligner {
  /** A fix this far from the smooth path is taken again, from the path. */
  private static final double DOUBTFUL_SECONDS = 0.3;

  @Override
  public Alignment align(Traversal reference, Traversal target, Progress progress) {
    List<KeyFrame> keys = target.keys();
    if (reference.keys().size()
        == 1) { // A still has one place, and registration tells whether it is the right one.
      return new Alignment(
          target,
          keys.stream()
              .map(key ->
                  new Match(key.number(), key.blank() ? null : reference.keys().get(0).number()))
              .toList());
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
    return movesKeys
        ? new Rendezvous(reference, target, found.path()).arrange(matches)
        : new Alignment(target, matches);
  }

  private Trajectory byCorners(Traversal reference, Traversal target, Progress progress) {
    List<KeyFrame> keys = target.keys();
    Similarities similarities = new Similarities(reference.keys(), keys);
    int[] places = new PathSearch(reference.keys(), keys, similarities).run();
    double[] times = keys.stream().mapToDouble(KeyFrame::time).toArray();
    double[] guesses =
        Arrays.stream(places).mapToDouble(place -> reference.keys().get(place).time()).toArray();
    Fix[] fixes = Arrays.stream(guesses).mapToObj(Fix::none).toArray(Fix[]::new);
    Surveyor surveyor = new Surveyor(reference, target, ignored, workers);

    surveyor.survey(
        chosen(guesses, key -> !keys.get(key).blank()),
        (key, fix) -> {
          fixes[key] = fix;
          progress.reached(key + 1L);
        });
    double[] draft = Smoother.smooth(times, guesses, fixes);
    surveyor.survey(
        chosen(
            draft,
            key ->
                !keys.get(key).blank()
                    && Math.abs(draft[key] - fixes[key].time()) > DOUBTFUL_SECONDS),
        (key, fix) -> fixes[key] = fix.support() > 0.8 * fixes[key].support() ? fix : fixes[key]);
    double[] path = Smoother.smooth(times, guesses, fixes);

    BitSet onRoute =
        OnRoute.decide(
            times,
            path,
            fixes,
            IntStream.range(0, places.length)
                .mapToDouble(key -> similarities.between(key, places[key]))
                .toArray());
    return new Trajectory(path, fixes, onRoute);
  }

  private static SortedMap<Integer, Double> chosen(double[] guesses, IntPredicate wanted) {
    SortedMap<Integer, Double> chosen = new TreeMap<>();
    IntStream.range(0, guesses.length).filter(wanted).forEach(key -> chosen.put(key, guesses[key]));
    return chosen;
  }
}
