package cdetect.route.inspection;

import cdetect.model.Span;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** The way that a patrol took along the reference: what it passed, and where it leapt. */
final class Visits {
  /** A frame stands for this much of the reference on either side, at the least. */
  private static final double HALF_STEP = 0.25;

  /** A shorter stretch between two visits is within the error of the alignment. */
  private static final double SLIVER = 0.5;

  /** A step this many times as long as those around it is a cut. */
  private static final double LEAP = 2;

  private static final int STEPS_EACH_SIDE = 3;

  /**
   * An inspected key frame of the target.
   *
   * @param place its time in the reference
   * @param repeats how many key frames just before it repeat one picture
   */
  private record Visit(int key, double place, int repeats) {}

  private final Traversal target;
  private final Span route;
  private final BiPredicate<Double, Double> referenceStands;
  private final List<Visit> visits = new ArrayList<>();

  /** Takes one result per target key frame, and whether the reference stands between two times. */
  Visits(
      Traversal reference,
      Traversal target,
      List<FrameResult> results,
      BiPredicate<Double, Double> referenceStands) {
    this.target = target;
    this.route = reference.timeline().extent().span();
    this.referenceStands = referenceStands;
    int repeats = 0;
    for (int key = 0; key < results.size(); key++) {
      if (target.keys().get(key).repeated() && !visits.isEmpty()) {
        repeats++;
        continue;
      }
      Integer frame = results.get(key).place();
      if (results.get(key).isInspected() && frame != null) {
        visits.add(new Visit(key, reference.timeline().time(frame), repeats));
      }
      repeats = 0;
    }
  }

  /** The stretches of the reference that were passed. */
  List<Span> passed() {
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < visits.size(); i++) {
      double place = visits.get(i).place();
      double reach = Math.max(HALF_STEP, usualStep(i) / 2);
      spans.add(new Span(place - reach, place + reach));
      if (i > 0 && isOrdinaryStep(i)) {
        double before = visits.get(i - 1).place();
        spans.add(new Span(Math.min(place, before), Math.max(place, before)));
      }
    }
    if (!spans.isEmpty()) {
      route.without(spans).stream()
          .filter(gap -> gap.length() <= SLIVER || referenceStands.test(gap.start(), gap.end()))
          .forEach(spans::add);
    }
    return Span.union(spans);
  }

  /** A picture that does not change is a stop, unless the route has gone on when it moves again. */
  List<Span> frozen() {
    List<KeyFrame> keys = target.keys();
    return IntStream.range(1, visits.size())
        .filter(i -> visits.get(i).repeats() > 0 && leaps(i))
        .mapToObj(visits::get)
        .map(visit ->
            new Span(
                keys.get(visit.key() - visit.repeats() - 1).time(), keys.get(visit.key()).time()))
        .toList();
  }

  private boolean isOrdinaryStep(int visit) {
    Visit to = visits.get(visit);
    return visits.get(visit - 1).key() + to.repeats() + 1 == to.key() && !leaps(visit);
  }

  private boolean leaps(int visit) {
    return step(visit) > Math.max(2 * HALF_STEP + SLIVER, LEAP * usualStep(visit))
        && !referenceStands.test(visits.get(visit - 1).place(), visits.get(visit).place());
  }

  /** How far along the reference a visit is from the one before. */
  private double step(int visit) {
    return Math.abs(visits.get(visit).place() - visits.get(visit - 1).place());
  }

  private double usualStep(int visit) {
    double[] steps =
        IntStream.rangeClosed(visit - STEPS_EACH_SIDE, visit + STEPS_EACH_SIDE)
            .filter(i -> i > 0 && i < visits.size())
            .mapToDouble(this::step)
            .sorted()
            .toArray();
    return steps.length == 0 ? 0 : steps[(steps.length - 1) / 2];
  }
}
