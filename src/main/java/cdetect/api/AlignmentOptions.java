package cdetect.api;

import cdetect.model.Span;
import cdetect.settings.Checks;
import cdetect.settings.Setting;
import cdetect.settings.Times;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How key frames are chosen, and aligned in time and in space. What is null is not set. */
public record AlignmentOptions(
    @Setting("Use the reference from this time.") @Nullable Duration refStart,
    @Setting("Use the reference up to this time.") @Nullable Duration refEnd,
    @Setting(
            label = "TC",
            value = "Choose key frames by the paper's Algorithm 1, with this cosine.")
        @Nullable Double similarity,
    @Setting("How frames find their place in the reference.") Aligner aligner,
    @Setting("How many key frames ahead the greedy aligner looks.") int front,
    @Setting("How many key frames back the greedy aligner looks.") int back,
    @Setting("How the reference is laid over the target.") Registration registration) {
  public static final AlignmentOptions DEFAULTS =
      new AlignmentOptions(null, null, null, Aligner.SEQUENCE, 7, 0, Registration.HOMOGRAPHY);
  public static final AlignmentOptions PAPER =
      new AlignmentOptions(null, null, 0.995, Aligner.GREEDY, 7, 0, Registration.HOMOGRAPHY);

  /**
   * A Viterbi search refined by geometry, the paper's search, or its baseline of local features.
   */
  public enum Aligner {
    SEQUENCE,
    GREEDY,
    LOCAL
  }

  /** Whether two frames are registered before they are compared. */
  public enum Registration {
    HOMOGRAPHY,
    NONE
  }

  public AlignmentOptions {
    Span _ = Times.span("ref-", refStart, refEnd);
    Checks.range("similarity", similarity, 0, 1);
    Checks.range("front", front, 1, 100_000);
    Checks.range("back", back, 0, 100_000);
  }

  public Span referenceSpan() {
    return Times.span("ref-", refStart, refEnd);
  }

  Stream<String> idle() {
    return aligner == Aligner.GREEDY ? Stream.of() : Stream.of("front", "back");
  }
}
