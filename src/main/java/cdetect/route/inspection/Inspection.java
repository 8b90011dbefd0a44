package cdetect.route.inspection;

import static java.util.Objects.requireNonNull;

import cdetect.coverage.CoverageAccount;
import cdetect.coverage.RecordingGaps;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.model.Coverage;
import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.model.Uninspected.Reason;
import cdetect.model.Uninspected.Role;
import cdetect.route.compression.CameraMotion;
import cdetect.route.compression.Traversal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How much of both videos was inspected, and why the rest was not. */
public record Inspection(Coverage coverage, List<Uninspected> uninspected) {
  /** With less of the target than this matched, the videos are of different places. */
  private static final double LEAST_IN_COMMON = 0.1;

  /** A short reference that a long target passes through is something in common. */
  public boolean foundNothingInCommon(List<FrameResult> results) {
    long inspected = results.stream().filter(FrameResult::isInspected).count();
    return inspected == 0
        || (inspected < LEAST_IN_COMMON * results.size()
            && coverage.least() < LEAST_IN_COMMON
            && requireNonNull(coverage.reference()) < 0.5);
  }

  /**
   * Draws up the account of both videos.
   *
   * @param results one per target key frame
   * @param excused the part of the picture that costs no coverage
   */
  public static Inspection of(
      Traversal reference, Traversal target, List<FrameResult> results, Ignored excused) {
    Map<Double, BitSet> inTarget = new HashMap<>();
    Map<Double, BitSet> inReference = new HashMap<>();
    for (FrameResult result : results.stream().filter(FrameResult::isInspected).toList()) {
      inTarget.put(target.timeline().time(result.match().target()), result.footprint().target());
      if (result.place() != null) {
        inReference
            .computeIfAbsent(reference.timeline().time(result.place()), _ -> new BitSet())
            .or(result.footprint().reference());
      }
    }
    SeenArea ofRoute =
        new SeenArea(reference.motion(), inReference, cells(excused.inReference()), true);
    Visits visits = new Visits(reference, target, results, ofRoute::stands);

    CoverageAccount patrol =
        patrol(target, results, new SeenArea(target.motion(), inTarget, cells(excused), false));
    visits.frozen().forEach(span -> patrol.deny(span, Reason.FROZEN));
    CoverageAccount route = route(reference, visits.passed(), ofRoute);
    return new Inspection(
        new Coverage(patrol.coverage(whole(target)), route.coverage(whole(reference))),
        Stream.concat(
                patrol.uninspected(whole(target)).stream(),
                route.uninspected(whole(reference)).stream())
            .toList());
  }

  private static CoverageAccount patrol(
      Traversal target, List<FrameResult> results, SeenArea seen) {
    CoverageAccount account = account(Role.TARGET, Reason.NOT_SAMPLED, target);
    CameraMotion motion = target.motion();
    for (int sample = 0; sample < motion.samples(); sample++) {
      int key = target.keyAt(motion.times()[sample]);
      FrameResult result = results.get(key);
      Span span = motion.spanOf(sample, whole(target));
      if (result.isInspected()) {
        account.vouch(
            span,
            seen.shareAt(sample),
            result.footprint().obscured() ? Reason.OBSCURED : Reason.OUT_OF_VIEW);
      } else if (target.keys().get(key).blank()) {
        account.deny(span, Reason.OBSCURED);
      } else {
        account.deny(
            span, result.match().reference() == null ? Reason.OFF_ROUTE : Reason.UNREGISTERED);
      }
    }
    return account;
  }

  private static CoverageAccount route(Traversal reference, List<Span> passed, SeenArea seen) {
    CoverageAccount account = account(Role.REFERENCE, Reason.NOT_VISITED, reference);
    CameraMotion motion = reference.motion();
    for (Span stretch : passed) {
      int first = Math.max(0, motion.sampleAt(stretch.start()) - 1);
      for (int sample = first; sample <= motion.sampleAt(stretch.end()); sample++) {
        // A frame counts whole, however long it is shown.
        double time = motion.times()[sample];
        if (stretch.start() <= time && time <= stretch.end()) {
          account.vouch(
              motion.spanOf(sample, whole(reference)), seen.shareAt(sample), Reason.OUT_OF_VIEW);
        }
      }
    }
    return account;
  }

  /** An account that knows what the recording itself lacks. */
  private static CoverageAccount account(Role role, Reason otherwise, Traversal pass) {
    CoverageAccount account = new CoverageAccount(role, otherwise);
    pass.timeline().extent().damaged().forEach(span -> account.deny(span, Reason.DAMAGED));
    RecordingGaps.in(pass.timeline().times())
        .forEach(span -> account.deny(span, Reason.NOT_RECORDED));
    return account;
  }

  private static Span whole(Traversal pass) {
    return pass.timeline().extent().span();
  }

  private static BitSet cells(Ignored excused) {
    try (Mats mats = new Mats()) {
      return Footprint.cells(mats.own(excused.mask(Footprint.GRID)));
    }
  }
}
