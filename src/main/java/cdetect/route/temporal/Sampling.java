package cdetect.route.temporal;

import cdetect.model.Match;
import cdetect.route.compression.Traversal;
import java.util.List;

/** The target with the key frames that are to be compared, and a match for each. */
public record Sampling(Traversal target, List<Match> matches) {}
