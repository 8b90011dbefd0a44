package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.model.Resolution;
import cdetect.network.Head;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * A cascade of two classifiers (Viola and Jones, 2001). The screening head gets the pixels' cues in
 * full, but of the networks only DINOv2 on a quarter of the pixels. It settles a pair whose regions
 * are all either negligible or certain. Any other pair goes on to the head, at several times the
 * cost.
 *
 * @param scales smallest first
 */
public record Cascade(
    CueExtractor extractor, Head screening, Head head, List<Resolution> scales, Fusion fusion) {
  /** Of the changes in held-out pairs that the head finds, 98% are above this in screening. */
  private static final double SUSPECT = 0.3;

  /** Above this, the head hardly ever overturns the screening. */
  private static final double CERTAIN = 0.8;

  /** The first and the last head's findings: one and the same if only one head has run. */
  record Outcome(Observation first, Observation last) {
    boolean isSettledAtFirst() {
      return first.equals(last);
    }
  }

  /** Runs the head without screening. The evidence has the given size. */
  Observation observe(Pair pair, Resolution size) {
    return observe(pair, size, head, extractor::extract);
  }

  /** Runs the head only if screening is unsure of a region that matters, or has no DINOv2. */
  Outcome screen(Pair pair, Resolution size, Predicate<Blob> matters) {
    if (!extractor.canScreen()) {
      Observation only = observe(pair, size);
      return new Outcome(only, only);
    }
    Observation screened = observe(pair, size, screening, extractor::forScreening);
    boolean unsure =
        screened.evidence().blobs().stream()
            .anyMatch(blob -> blob.peak() > SUSPECT && blob.peak() < CERTAIN && matters.test(blob));
    return new Outcome(screened, unsure ? observe(pair, size) : screened);
  }

  private Observation observe(
      Pair pair,
      Resolution size,
      Head which,
      BiFunction<Pair, Resolution, CueExtractor.Extracted> extract) {
    List<CueExtractor.Extracted> extracted =
        scales.stream().map(scale -> extract.apply(pair, scale)).toList();
    List<Head.Chances> byScale =
        extracted.stream().map(one -> which.predict(one.cues().maps(), one.cues().grid())).toList();
    Resolution grid = extracted.getLast().cues().grid();
    Head.Chances chances =
        Head.Chances.of(kind ->
            pair.projection().values(fusion.fuse(byScale.stream().map(kind).toList(), grid), size));
    return new Observation(
        new Evidence(chances, pair.compared(size)),
        extracted.getLast().appearance(),
        pair.projection());
  }
}
