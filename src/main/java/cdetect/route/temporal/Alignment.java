package cdetect.route.temporal;

import cdetect.model.Match;
import cdetect.route.compression.Traversal;
import java.util.List;

/**
 * One match per target key frame, and what the aligner has to warn about.
 *
 * @param target with its key frames, which the aligner may have moved
 */
public record Alignment(Traversal target, List<Match> matches, List<String> warnings) {
  public Alignment(Traversal target, List<Match> matches) {
    this(target, matches, List.of());
  }
}
