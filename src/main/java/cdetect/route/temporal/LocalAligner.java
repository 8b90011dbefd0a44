package cdetect.route.temporal;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.model.Match;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.ContrastImage;
import cdetect.video.Fetcher;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * The paper's comparison, after Evangelidis and Bauckhage, <i>Efficient Subframe Video Alignment
 * Using Short Descriptors</i> (2013). Each quad of a target key frame votes for the reference key
 * frames that have a quad with a like code in about the same place. A quad that many frames have
 * counts for less.
 */
public record LocalAligner(Ignored ignored, Workers workers) implements TemporalAligner {
  private static final float CODE_TOLERANCE = 0.05f;

  /** As a share of the picture. */
  private static final float PLACE_TOLERANCE = 0.12f;

  private record Entry(int key, Quad quad) {}

  @Override
  public Alignment align(Traversal reference, Traversal target, Progress progress) {
    Map<Integer, List<Entry>> index = new HashMap<>();
    this.<List<Entry>>forEachKey(
        reference,
        ignored.inReference(),
        (key, quads) -> quads.stream().map(quad -> new Entry(key, quad)).toList(),
        entries ->
            entries.forEach(entry ->
                index.computeIfAbsent(bin(entry.quad(), -1), _ -> new ArrayList<>()).add(entry)));
    List<Match> matches = new ArrayList<>();
    this.<Match>forEachKey(
        target,
        ignored,
        (key, quads) ->
            new Match(target.keys().get(key).number(), elect(quads, index, reference.keys())),
        match -> {
          matches.add(match);
          progress.reached(matches.size());
        });
    return new Alignment(matches, List.of());
  }

  private <T> void forEachKey(
      Traversal pass, Ignored hidden, BiFunction<Integer, List<Quad>, T> work, Consumer<T> sink) {
    PrimitiveIterator.OfInt keys = IntStream.range(0, pass.keys().size()).iterator();
    try (Fetcher pictures =
        pass.fetch(pass.keyNumbers(), ContrastImage.sizeFor(pass.video().size()))) {
      workers.<Map.Entry<Integer, Mat>, T>stream(
          () -> keys.hasNext() ? Map.entry(keys.nextInt(), pictures.next()) : null,
          frame -> {
            try (Mats mats = new Mats()) {
              return work.apply(
                  frame.getKey(), Quad.find(new ContrastImage(mats.own(frame.getValue()), hidden)));
            }
          },
          sink);
    }
  }

  private static @Nullable Integer elect(
      List<Quad> quads, Map<Integer, List<Entry>> index, List<KeyFrame> places) {
    double[] votes = new double[places.size()];
    for (Quad quad : quads) {
      int[] keys =
          IntStream.range(0, 16)
              .map(corner -> bin(quad, corner))
              .distinct()
              .boxed()
              .flatMap(bin -> index.getOrDefault(bin, List.of()).stream())
              .filter(entry -> areAlike(quad, entry.quad()))
              .mapToInt(Entry::key)
              .distinct()
              .toArray();
      for (int key : keys) {
        votes[key] += Math.log((places.size() + 1.0) / keys.length);
      }
    }
    IntToDoubleFunction withNeighbours =
        key ->
            votes[Math.max(0, key - 1)]
                + 2 * votes[key]
                + votes[Math.min(votes.length - 1, key + 1)];
    return IntStream.range(0, votes.length)
        .filter(key -> votes[key] > 0)
        .boxed()
        .max(Comparator.comparingDouble(withNeighbours::applyAsDouble))
        .map(key -> places.get(key).number())
        .orElse(null);
  }

  /** The bin of a code, for -1, or of one of the 16 corners of the tolerance around it. */
  private static int bin(Quad quad, int corner) {
    int bin = 0;
    for (int axis = 0; axis < 4; axis++) {
      float offset =
          corner < 0 ? 0 : ((corner >> axis) & 1) == 0 ? -CODE_TOLERANCE : CODE_TOLERANCE;
      bin = 64 * bin + (int) ((quad.code()[axis] + offset + 2) / (2 * CODE_TOLERANCE));
    }
    return bin;
  }

  private static boolean areAlike(Quad a, Quad b) {
    return Math.abs(a.x() - b.x()) < PLACE_TOLERANCE
        && Math.abs(a.y() - b.y()) < PLACE_TOLERANCE
        && IntStream.range(0, 4)
            .allMatch(axis -> Math.abs(a.code()[axis] - b.code()[axis]) < CODE_TOLERANCE);
  }
}
