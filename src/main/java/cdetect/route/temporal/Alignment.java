package cdetect.route.temporal;

import cdetect.model.Match;
import java.util.List;

/** One match per target key frame, and what the aligner has to warn about. */
public record Alignment(List<Match> matches, List<String> warnings) {
  public Alignment(List<Match> matches) {
    this(matches, List.of());
  }
}
