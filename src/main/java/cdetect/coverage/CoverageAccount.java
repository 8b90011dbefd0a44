package cdetect.coverage;

import static java.util.Objects.requireNonNull;

import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.model.Uninspected.Reason;
import cdetect.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * What was inspected of one video. It starts with nothing inspected, and the stages vouch for
 * stretches of time and shares of the picture. The list of what is left and the coverage come from
 * the same entries, so they always agree. The order of the calls does not matter.
 */
public final class CoverageAccount {
  /**
   * What holds from one moment until the next entry.
   *
   * @param inspected the share of the picture
   * @param reason why the rest is not
   * @param denied whether no stage may vouch for it
   */
  private record State(double inspected, Reason reason, boolean denied) {}

  private record Loss(Span span, Reason reason, double share) {
    /** Whether the two read as one entry. */
    boolean continues(Loss earlier) {
      return earlier.span.end() == span.start()
          && earlier.reason == reason
          && (earlier.share == 1) == (share == 1);
    }

    Loss after(Loss earlier) {
      Span both = new Span(earlier.span.start(), span.end());
      return new Loss(
          both, reason, share == 1 ? 1 : (earlier.seconds() + seconds()) / both.length());
    }

    double seconds() {
      return span.length() * share;
    }
  }

  private final Uninspected.Role video;
  private final NavigableMap<Double, State> states = new TreeMap<>();

  /** {@code otherwise} is the reason for whatever no stage speaks of. */
  public CoverageAccount(Uninspected.Role video, Reason otherwise) {
    this.video = video;
    states.put(Double.NEGATIVE_INFINITY, new State(0, otherwise, false));
  }

  public void vouch(Span span) {
    vouch(span, 1, Reason.OUT_OF_VIEW);
  }

  /**
   * Vouches for a share of the picture, and says why not for the rest. The greatest share counts.
   */
  public void vouch(Span span, double share, Reason rest) {
    change(
        span,
        state -> state.denied || state.inspected >= share ? state : new State(share, rest, false));
  }

  /** Rules a stretch out, whoever vouches for it. Of two reasons, the one declared first counts. */
  public void deny(Span span, Reason reason) {
    change(
        span,
        state ->
            state.denied && state.reason.compareTo(reason) < 0
                ? state
                : new State(0, reason, true));
  }

  private void change(Span span, UnaryOperator<State> change) {
    // Times are rounded as the report gives them, which also closes slivers between stretches.
    double start = Words.round(span.start());
    double end = Words.round(span.end());
    if (start < end) {
      states.put(end, stateAt(end));
      states.put(start, stateAt(start));
      states.subMap(start, end).replaceAll((_, state) -> change.apply(state));
      // Joining equal neighbours keeps the account small when each frame vouches for itself.
      for (double boundary : List.of(end, start)) {
        states.remove(boundary, requireNonNull(states.lowerEntry(boundary)).getValue());
      }
    }
  }

  private State stateAt(double time) {
    return requireNonNull(states.floorEntry(time)).getValue();
  }

  /** What nobody vouched for, in order and without overlaps. */
  public List<Uninspected> uninspected(Span whole) {
    double last = Words.round(whole.end());
    List<Loss> losses = new ArrayList<>();
    for (double start = Words.round(whole.start()); start < last; ) {
      State state = stateAt(start);
      Map.Entry<Double, State> next = states.higherEntry(start);
      double end = next == null ? last : Math.min(last, next.getKey());
      if (state.inspected < 1) {
        Loss loss = new Loss(new Span(start, end), state.reason, 1 - state.inspected);
        losses.add(
            !losses.isEmpty() && loss.continues(losses.getLast())
                ? loss.after(losses.removeLast())
                : loss);
      }
      start = end;
    }
    return losses.stream()
        .map(loss ->
            new Uninspected(
                video,
                loss.span.start(),
                loss.span.end(),
                loss.reason,
                loss.share == 1 ? null : Words.round(loss.share)))
        .toList();
  }

  /** The share of a stretch that was inspected, from 0 to 1. */
  public double coverage(Span whole) {
    double lost = uninspected(whole).stream().mapToDouble(Uninspected::lostSeconds).sum();
    double length = Words.round(whole.end()) - Words.round(whole.start());
    return length > 0 ? Words.round(Math.max(0, 1 - lost / length)) : 0;
  }
}
