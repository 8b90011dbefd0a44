package cdetect.route.temporal;

import cdetect.model.Match;
import cdetect.route.compression.Traversal;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The target with the key frames that are to be compared, and a match for each. */
public record Sampling(Traversal target, List<Match> matches) {
  /** Between two key frames that lie further apart along the route, the patrol has jumped. */
  private static final double LONGEST_STEP = 2;

  /**
   * Carries the alignment with a further reference over to these key frames. Each gets a key frame
   * of that reference, so that its features can be cached.
   *
   * @param aligned the target with the key frames that the alignment is for
   */
  public List<Match> matchesIn(Traversal reference, Traversal aligned, Alignment alignment) {
    IntToDoubleFunction place =
        key -> {
          Integer frame = alignment.matches().get(key).reference();
          return frame == null ? Double.NaN : reference.timeline().time(frame);
        };
    return target.keys().stream()
        .map(key -> {
          int near = aligned.keyAt(key.time());
          double ahead = key.time() - aligned.keys().get(near).time();
          int far = Math.clamp(near + (int) Math.signum(ahead), 0, aligned.keys().size() - 1);
          double step = place.applyAsDouble(far) - place.applyAsDouble(near);
          double seconds = aligned.keys().get(far).time() - aligned.keys().get(near).time();
          double time =
              place.applyAsDouble(near)
                  + (far != near && Math.abs(step) < LONGEST_STEP ? step * ahead / seconds : 0);
          return new Match(
              key.number(),
              Double.isNaN(time) ? null : reference.keys().get(reference.keyAt(time)).number());
        })
        .toList();
  }
}
