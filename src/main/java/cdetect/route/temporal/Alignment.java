package cdetect.route.temporal;

import cdetect.model.Match;
import java.util.List;

/**
 * One match per target key frame, and what the aligner has to warn about.
 *
 * @param path each key frame's time in the reference; empty if the aligner knows only whole frames
 */
public record Alignment(List<Match> matches, double[] path, List<String> warnings) {
  public Alignment(List<Match> matches, List<String> warnings) {
    this(matches, new double[0], warnings);
  }
}
