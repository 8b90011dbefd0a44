package cdetect.route.temporal;

import cdetect.route.compression.Traversal;
import cdetect.work.Progress;

/** Finds the reference frame that shows the same place as each target key frame. */
public interface TemporalAligner {
  /** Returns one match per target key frame, in order, in the videos' own frame numbers. */
  Alignment align(Traversal reference, Traversal target, Progress progress);
}
