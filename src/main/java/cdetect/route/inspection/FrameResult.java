package cdetect.route.inspection;

import cdetect.model.Match;
import cdetect.route.spatial.Projection;
import org.jspecify.annotations.Nullable;

/**
 * What the pipeline made of one target key frame.
 *
 * @param coverage the share of the frame that the reference also shows
 * @param confidence from 0 to 1: how well the reference was laid over it
 * @param projection how, if the frame has any region
 */
public record FrameResult(
    Match match,
    double coverage,
    double confidence,
    Footprint footprint,
    @Nullable Projection projection) {
  /** With less of the frame than this, the two cameras were not looking at the same thing. */
  private static final double LEAST_COVERAGE = 0.25;

  public FrameResult(Match match, double coverage, double confidence) {
    this(match, coverage, confidence, Footprint.NONE, null);
  }

  public static FrameResult unmatched(Match match) {
    return new FrameResult(match, 0, 0);
  }

  /** With what was compared in the end, further reference frames included. */
  public FrameResult covering(double share, Footprint compared, @Nullable Projection way) {
    return new FrameResult(match, Math.clamp(share, coverage, 1), confidence, compared, way);
  }

  /** Whether the frame counts as inspected. Only such frames give events. */
  public boolean isInspected() {
    return confidence > 0 && coverage >= LEAST_COVERAGE;
  }
}
