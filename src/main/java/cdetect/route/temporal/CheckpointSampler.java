package cdetect.route.temporal;

import cdetect.model.Match;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Moves the target's key frames to the moments at which it passes a checkpoint, a frame of the
 * reference, of which there are two a second. Every patrol is then compared with the same reference
 * frames, whose features can be cached. Key frames stay where they are wherever something other
 * than the clock chose them, or the path between them is not known.
 *
 * @param path the time in the reference of each of the target's key frames
 */
public record CheckpointSampler(Traversal reference, Traversal target, double[] path) {
  private static final double USUAL_STEP = 0.5;
  private static final double SHORTEST_STEP = 0.29;

  /** Even with every step this long, more than 1.5 frames a second are compared. */
  private static final double LONGEST_STEP = 0.65;

  /** With fewer frames than this from key to key, none is close enough to a checkpoint. */
  private static final int LEAST_FRAMES = 4;

  /** A path faster than this many times the reference's speed has jumped. */
  private static final double FASTEST = 3;

  public static Sampling sample(Traversal reference, Traversal target, Alignment alignment) {
    return alignment.path().length == 0
        ? new Sampling(target, alignment.matches())
        : new CheckpointSampler(reference, target, alignment.path()).arrange(alignment.matches());
  }

  /** {@code matches} has one for each key frame as it stands. */
  Sampling arrange(List<Match> matches) {
    List<KeyFrame> keys = new ArrayList<>();
    List<Match> moved = new ArrayList<>();
    for (int first = 0; first < matches.size(); ) {
      keys.add(target.keys().get(first));
      moved.add(matches.get(first));
      int last = first;
      while (last + 1 < matches.size() && isSteady(matches, last)) {
        last++;
      }
      double end = target.keys().get(last).time();
      for (int frame = matches.get(first).target(); end - time(frame) > LONGEST_STEP; ) {
        frame = next(frame, end);
        float[] descriptor = target.keys().get(target.keyAt(time(frame))).descriptor();
        keys.add(new KeyFrame(frame, time(frame), descriptor, false, false));
        moved.add(
            new Match(frame, checkpointAt(frame).orElse(reference.soundFrameAt(place(frame)))));
      }
      first = Math.max(last, first + 1);
    }
    return new Sampling(target.withKeys(keys), moved);
  }

  /** Whether the way from a key frame to the next is an ordinary step along the route. */
  private boolean isSteady(List<Match> matches, int key) {
    KeyFrame from = target.keys().get(key);
    KeyFrame to = target.keys().get(key + 1);
    double step = to.time() - from.time();
    return matches.get(key).reference() != null
        && matches.get(key + 1).reference() != null
        && !from.repeated()
        && !to.repeated()
        && Math.abs(step - USUAL_STEP) < 0.08
        && to.number() - from.number() >= LEAST_FRAMES
        && Math.abs(path[key + 1] - path[key]) < FASTEST * step;
  }

  /** A checkpoint if there is one within reach, and otherwise the frame nearest to a usual step. */
  private int next(int from, double end) {
    ToDoubleFunction<Integer> cost =
        frame -> {
          double step = time(frame) - time(from);
          return Math.abs(step - USUAL_STEP)
              + (checkpointAt(frame).isPresent() ? 0 : 1)
              + (Math.min(step, end - time(frame)) < SHORTEST_STEP ? 2 : 0);
        };
    return IntStream.iterate(
            from + 1, frame -> time(frame) - time(from) <= LONGEST_STEP, frame -> frame + 1)
        .filter(frame -> !target.timeline().isDamaged(frame))
        .boxed()
        .min(Comparator.comparingDouble(cost))
        .orElseThrow();
  }

  /** The checkpoint that a target frame passes, if it passes one. */
  private OptionalInt checkpointAt(int frame) {
    double place = place(frame);
    int checkpoint =
        reference.keys().get(reference.keyAt(Math.round(place / USUAL_STEP) * USUAL_STEP)).number();
    double halfAFrame = Math.abs(place(frame + 1) - place(frame - 1)) / 4;
    return checkpoint == reference.soundFrameAt(place)
            || Math.abs(reference.timeline().time(checkpoint) - place) <= halfAFrame
        ? OptionalInt.of(checkpoint)
        : OptionalInt.empty();
  }

  private double place(int frame) {
    int nearest = target.keyAt(time(frame));
    int key = nearest > 0 && target.keys().get(nearest).number() >= frame ? nearest - 1 : nearest;
    double before = target.keys().get(key).time();
    return path[key]
        + (path[key + 1] - path[key])
            * (time(frame) - before)
            / (target.keys().get(key + 1).time() - before);
  }

  private double time(int frame) {
    return target.timeline().time(frame);
  }
}
