package cdetect.route.inspection;

import cdetect.model.Match;

/**
 * What the pipeline made of one target key frame.
 *
 * @param coverage the share of the frame that the reference also shows
 * @param confidence from 0 to 1: how well the reference was laid over it
 */
public record Look(Match match, double coverage, double confidence, Footprint footprint) {
  /** With less of the frame than this, the two cameras were not looking at the same thing. */
  private static final double LEAST_COVERAGE = 0.25;

  public Look(Match match, double coverage, double confidence) {
    this(match, coverage, confidence, Footprint.NONE);
  }

  public static Look unmatched(Match match) {
    return new Look(match, 0, 0);
  }

  /** With what was compared in the end, further reference frames included. */
  public Look covering(double share, Footprint compared) {
    return new Look(match, Math.clamp(share, coverage, 1), confidence, compared);
  }

  /** Whether the frame counts as inspected. Only such frames give events. */
  public boolean isInspected() {
    return confidence > 0 && coverage >= LEAST_COVERAGE;
  }
}
