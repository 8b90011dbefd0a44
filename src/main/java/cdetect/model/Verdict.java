package cdetect.model;

/** What a run concludes. */
public enum Verdict {
  CHANGED,
  INCOMPLETE,
  CLEAR;

  /** The exit where the user wants to be alarmed. */
  public Exit exit() {
    return switch (this) {
      case CHANGED -> Exit.CHANGED;
      case INCOMPLETE -> Exit.INCOMPLETE;
      case CLEAR -> Exit.DONE;
    };
  }

  /** A run is clear only if it found nothing, its input was whole, and it saw enough. */
  public static Verdict of(int events, boolean damaged, Coverage coverage, double minCoverage) {
    if (events > 0) {
      return CHANGED;
    }
    return damaged || coverage.least() == 0 || coverage.least() < minCoverage ? INCOMPLETE : CLEAR;
  }
}
