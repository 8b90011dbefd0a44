package cdetect.route.temporal;

import cdetect.route.compression.KeyFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest path through the reference for the whole target: a Viterbi search whose states
 * are a place and a speed. A path pays for unlike frames and for changes of speed, so it can stop
 * and reverse, and for a fixed price it can jump anywhere. Only the most promising places are kept
 * at each step, so time and memory grow with the videos' lengths, not with their product.
 */
final class ViterbiSearch {
  private static final double SLOWEST = -2.1;
  private static final double FASTEST = 3.3;
  private static final double PER_SPEED_CHANGE = 0.2;

  /** For each second at a speed far from the reference's. It only decides where pictures cannot. */
  private static final double PER_ODD_SECOND = 0.24;

  private static final double PER_JUMP = 2;
  private static final int MOST_PLACES = 500;

  /** How many places, at most, are tried as the end of a jump at each step. They take turns. */
  private static final int MOST_LANDINGS = 2000;

  private record State(int place, double speed, double cost, @Nullable State previous) {}

  private final double[] referenceTimes;
  private final double[] targetTimes;
  private final Similarities similarities;

  ViterbiSearch(List<KeyFrame> reference, List<KeyFrame> target, Similarities similarities) {
    this.referenceTimes = reference.stream().mapToDouble(KeyFrame::time).toArray();
    this.targetTimes = target.stream().mapToDouble(KeyFrame::time).toArray();
    this.similarities = similarities;
  }

  /** Returns the index of a reference key frame for each target key frame. */
  int[] run() {
    Map<Integer, List<State>> states = new HashMap<>();
    for (int step = 0; step < targetTimes.length; step++) {
      states = pruned(advance(states, step));
    }
    int[] path = new int[targetTimes.length];
    int step = path.length;
    for (State state = cheapest(states); state != null; state = state.previous()) {
      path[--step] = state.place();
    }
    return path;
  }

  private Map<Integer, List<State>> advance(Map<Integer, List<State>> states, int step) {
    Map<Integer, List<State>> next = new HashMap<>();
    Map<Integer, Double> mismatch = new HashMap<>();
    Consumer<State> arrive =
        state ->
            next.computeIfAbsent(state.place(), _ -> new ArrayList<>())
                .add(
                    new State(
                        state.place(),
                        state.speed(),
                        state.cost()
                            + mismatch.computeIfAbsent(
                                state.place(), place -> 1 - similarities.between(step, place)),
                        state.previous()));
    states.forEach(
        (place, here) -> move(place, here, targetTimes[step] - targetTimes[step - 1], arrive));
    State best = cheapest(states);
    int stride = best == null ? 1 : 1 + referenceTimes.length / MOST_LANDINGS;
    for (int place = step % stride; place < referenceTimes.length; place += stride) {
      arrive.accept(new State(place, 1, best == null ? 0 : best.cost() + PER_JUMP, best));
    }
    return next;
  }

  /** Offers each place within reach the cheapest way to it from this one. */
  private void move(int from, List<State> here, double seconds, Consumer<State> arrive) {
    int first = Math.max(0, from - 1);
    while (first > 0 && referenceTimes[first - 1] - referenceTimes[from] >= SLOWEST * seconds) {
      first--;
    }
    // Over a short step, the reference's key frames are too far apart to tell one speed from
    // another.
    double spacing =
        referenceTimes[Math.min(from + 1, referenceTimes.length - 1)] - referenceTimes[from];
    double slack = seconds < 0.4 ? spacing / seconds / 2 : 0;
    for (int to = first;
        to < referenceTimes.length
            && (to <= from + 1 || referenceTimes[to] - referenceTimes[from] <= FASTEST * seconds);
        to++) {
      double speed = (referenceTimes[to] - referenceTimes[from]) / seconds;
      State best = here.get(0);
      double least = Double.POSITIVE_INFINITY;
      for (State state : here) {
        double cost =
            state.cost()
                + PER_SPEED_CHANGE * Math.max(0, Math.abs(speed - state.speed()) - 2 * slack);
        if (cost < least) {
          least = cost;
          best = state;
        }
      }
      arrive.accept(
          new State(
              to,
              speed,
              least + PER_ODD_SECOND * Math.min(seconds, 0.5) * Math.min(1, Math.abs(speed - 1)),
              best));
    }
  }

  private static Map<Integer, List<State>> pruned(Map<Integer, List<State>> states) {
    Map<Integer, List<State>> kept = new HashMap<>();
    states.values().stream()
        .map(here -> Collections.min(here, Comparator.comparingDouble(State::cost)))
        .sorted(Comparator.comparingDouble(State::cost))
        .limit(MOST_PLACES)
        .forEach(state -> kept.put(state.place(), states.get(state.place())));
    return kept;
  }

  private static @Nullable State cheapest(Map<Integer, List<State>> states) {
    return states.values().stream()
        .flatMap(List::stream)
        .min(Comparator.comparingDouble(State::cost))
        .orElse(null);
  }
}
