package cdetect.route;

import static java.util.Objects.requireNonNull;

import cdetect.model.Coverage;
import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.model.Words;
import cdetect.route.compression.Traversal;
import cdetect.video.Extent;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How much of both videos was inspected, and why the rest was not. */
public record Inspection(Coverage coverage, List<Uninspected> uninspected) {
  /**
   * A frame with this share compared counts in full: its borders are seen in the frames around it.
   */
  private static final double FULL_FRAME = 0.7;

  /** How far along the reference one frame vouches, either way. */
  private static final double REACH_SECONDS = 0.6;

  /** Between two frames, the reference counts as visited if it was passed no faster than this. */
  private static final double FASTEST = 4;

  /** With less of the target than this matched, the videos are of different places. */
  private static final double LEAST_IN_COMMON = 0.1;

  /** A short reference that a long target passes through is something in common. */
  public boolean foundNothingInCommon(List<Look> looks) {
    long inspected = looks.stream().filter(Look::isInspected).count();
    return inspected == 0
        || (inspected < LEAST_IN_COMMON * looks.size()
            && coverage.least() < LEAST_IN_COMMON
            && requireNonNull(coverage.reference()) < 0.5);
  }

  /** Takes one look per target key frame. */
  public static Inspection of(Traversal reference, Traversal target, List<Look> looks) {
    Map<Uninspected.Reason, List<Span>> lost = new EnumMap<>(Uninspected.Reason.class);
    List<Span> damaged = target.timeline().extent().damaged();
    lost.put(Uninspected.Reason.DAMAGED, damaged);
    BitSet frozen = frozen(reference, target, looks);
    List<Span> visited = new ArrayList<>();
    double inspectedSeconds = 0;
    for (int key = 0; key < looks.size(); key++) {
      Look look = looks.get(key);
      List<Span> spans = target.spanOf(key).without(damaged);
      if (look.isInspected() && !frozen.get(key)) {
        inspectedSeconds +=
            Math.min(1, look.coverage() / (looks.size() == 1 ? 1 : FULL_FRAME))
                * spans.stream().mapToDouble(Span::length).sum();
        visited.addAll(visitedAt(reference, target, looks, key));
      } else {
        Uninspected.Reason reason =
            target.keys().get(key).blank() || frozen.get(key)
                ? Uninspected.Reason.OBSCURED
                : look.match().reference() == null
                    ? Uninspected.Reason.OFF_ROUTE
                    : Uninspected.Reason.UNREGISTERED;
        lost.computeIfAbsent(reason, _ -> new ArrayList<>()).addAll(spans);
      }
    }

    Extent route = reference.timeline().extent();
    List<Span> unvisited =
        route.span().without(Stream.concat(visited.stream(), route.damaged().stream()).toList());
    List<Uninspected> uninspected =
        new ArrayList<>(
            Uninspected.of(Uninspected.Role.REFERENCE, unvisited, Uninspected.Reason.NOT_VISITED));
    uninspected.addAll(
        Uninspected.of(Uninspected.Role.REFERENCE, route.damaged(), Uninspected.Reason.DAMAGED));
    lost.forEach((reason, spans) ->
        uninspected.addAll(Uninspected.of(Uninspected.Role.TARGET, spans, reason)));
    uninspected.sort(
        Comparator.comparing(Uninspected::video).thenComparingDouble(Uninspected::start));
    double routeShare =
        route
            .span()
            .shareWithout(Stream.concat(unvisited.stream(), route.damaged().stream()).toList());
    return new Inspection(
        new Coverage(
            Words.round(inspectedSeconds / target.timeline().extent().span().length()),
            Words.round(routeShare)),
        uninspected);
  }

  private static List<Span> visitedAt(
      Traversal reference, Traversal target, List<Look> looks, int key) {
    double here = place(reference, looks.get(key));
    List<Span> spans =
        new ArrayList<>(
            List.of(
                new Span(here - REACH_SECONDS, here + REACH_SECONDS),
                reference.spanOf(reference.keyAt(here))));
    if (key > 0 && looks.get(key - 1).isInspected()) {
      double before = place(reference, looks.get(key - 1));
      // A long pause between key frames is damage or a stop, and vouches for no more than a second
      // would.
      double seconds =
          Math.min(1, target.keys().get(key).time() - target.keys().get(key - 1).time());
      if (Math.abs(here - before) <= FASTEST * seconds) {
        spans.add(new Span(Math.min(here, before), Math.max(here, before)));
      }
    }
    return spans;
  }

  /** A picture that does not change is a stop, unless the route has gone on when it moves again. */
  private static BitSet frozen(Traversal reference, Traversal target, List<Look> looks) {
    BitSet frozen = new BitSet();
    int moving = 0;
    for (int key = 1; key < looks.size(); key++) {
      if (!target.keys().get(key).repeated()) {
        double leap =
            travel(
                reference, place(reference, looks.get(moving)), place(reference, looks.get(key)));
        double pause = target.keys().get(key).time() - target.keys().get(moving).time();
        frozen.set(moving + 1, key, leap > Math.max(2 * REACH_SECONDS, pause / 2));
        moving = key;
      }
    }
    return frozen;
  }

  /**
   * The seconds between two places for which the reference itself was moving; 0 if either is
   * unknown.
   */
  private static double travel(Traversal reference, double from, double to) {
    return Double.isNaN(from + to)
        ? 0
        : IntStream.range(reference.keyAt(Math.min(from, to)), reference.keyAt(Math.max(from, to)))
            .filter(key -> !reference.keys().get(key + 1).repeated())
            .mapToDouble(key -> reference.spanOf(key).length())
            .sum();
  }

  private static double place(Traversal reference, Look look) {
    Integer frame = look.match().reference();
    return frame == null ? Double.NaN : reference.timeline().time(frame);
  }
}
