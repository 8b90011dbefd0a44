package cdetect.coverage;

import cdetect.model.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds holes in a recording's timestamps: steps far longer than those on either side. A time-lapse
 * or a lasting change of frame rate is no hole. Its memory does not grow with the frames.
 */
public final class RecordingGaps {
  /** Dropping frames for less than this is a stutter. */
  private static final double SHORTEST_SECONDS = 0.7;

  /** A hole is this many usual steps long, so one lost frame of a time-lapse is one. */
  private static final double USUAL_STEPS = 1.75;

  private static final int STEPS_EACH_SIDE = 5;

  private final List<Double> recent = new ArrayList<>();
  private final List<Span> found = new ArrayList<>();

  /** The first step of {@link #recent} that has not been judged. */
  private int pending;

  /** Takes the next frame's time. */
  public void add(double time) {
    recent.add(time);
    if (steps() - pending > STEPS_EACH_SIDE) {
      judge(pending++);
    }
    if (pending > STEPS_EACH_SIDE) {
      recent.removeFirst();
      pending--;
    }
  }

  /** Call after the last frame. */
  public List<Span> finish() {
    while (pending < steps()) {
      judge(pending++);
    }
    return List.copyOf(found);
  }

  public static List<Span> in(double[] times) {
    RecordingGaps gaps = new RecordingGaps();
    Arrays.stream(times).forEach(gaps::add);
    return gaps.finish();
  }

  private int steps() {
    return recent.size() - 1;
  }

  private double length(int step) {
    return recent.get(step + 1) - recent.get(step);
  }

  private void judge(int step) {
    if (length(step) > SHORTEST_SECONDS) {
      double usual =
          Math.max(
              medianLength(step - STEPS_EACH_SIDE, step),
              medianLength(step + 1, step + 1 + STEPS_EACH_SIDE));
      if (usual > 0 && length(step) > USUAL_STEPS * usual) {
        found.add(new Span(recent.get(step) + usual, recent.get(step + 1)));
      }
    }
  }

  private double medianLength(int from, int to) {
    double[] sorted =
        IntStream.range(Math.max(0, from), Math.min(steps(), to))
            .mapToDouble(this::length)
            .sorted()
            .toArray();
    return sorted.length == 0 ? 0 : sorted[(sorted.length - 1) / 2];
  }
}
