package cdetect.route.inspection;

import cdetect.model.Match;
import org.jspecify.annotations.Nullable;

/**
 * What the pipeline made of one target key frame.
 *
 * @param referenceIndex the reference in which the match counts its frame
 * @param place its frame in the first reference, which gives the route's timeline
 * @param coverage the share of the frame that was compared
 * @param confidence from 0 to 1: how well the reference was laid over it
 */
public record FrameResult(
    Match match,
    int referenceIndex,
    @Nullable Integer place,
    double coverage,
    double confidence,
    Footprint footprint,
    @Nullable Preview preview) {
  /** With less of the frame than this, the two cameras were not looking at the same thing. */
  private static final double LEAST_COVERAGE = 0.25;

  public FrameResult(Match match, double coverage, double confidence) {
    this(match, 0, match.reference(), coverage, confidence, Footprint.NONE, null);
  }

  public FrameResult withoutPreview() {
    return new FrameResult(match, referenceIndex, place, coverage, confidence, footprint, null);
  }

  /** Whether a registration is good enough to compare by. */
  public static boolean isSound(double coverage, double confidence) {
    return confidence > 0 && coverage >= LEAST_COVERAGE;
  }

  /** Only such frames give events. */
  public boolean isInspected() {
    return isSound(coverage, confidence);
  }
}
