package cdetect.route.comparison;

import static java.util.Objects.requireNonNull;

import cdetect.model.Resolution;
import cdetect.network.Network;
import org.jspecify.annotations.Nullable;

/**
 * Turns an aligned pair into the head's {@link Cues}, for a run and for training alike. One of the
 * networks may be null, which withholds its cues.
 */
public record CueExtractor(@Nullable Network vgg16, @Nullable Network dino) {
  /** The scale that the head was trained at. */
  public static final Resolution USUAL_SCALE = new Resolution(336, 192);

  /** The side of one of DINOv2's patches, in pixels. */
  static final int PATCH = 14;

  private static final int PIXELS_PER_CELL = 6 * 6;
  private static final int LEAST_CELLS = 8;

  /** DINOv2 gets more pixels than VGG, as its patches are larger than VGG's cells. */
  private static final double DINO_PIXELS = 1.75;

  /** The cues, and the deepest features, by which a region is known again in other frames. */
  public record Extracted(Cues cues, Pair.Features appearance) {}

  /** The most pixels that any cue looks at. */
  public static int pixelsFor(Resolution scale) {
    return (int) (DINO_PIXELS * scale.area());
  }

  /**
   * The head's cues. The scale gives the number of pixels that VGG sees; the shape is the
   * picture's.
   */
  public Extracted extract(Pair pair, Resolution scale) {
    Cues cues = ofPixels(pair, scale);
    Pair.Features deepest = null;
    if (vgg16 != null) {
      deepest = FeatureCues.addVgg(cues, pair, vgg16, pair.size().withArea(scale.area(), 16));
    }
    if (dino != null) {
      Resolution size = pair.size().withArea(pixelsFor(scale), PATCH);
      deepest = FeatureCues.addDino(cues, pair, dino, size);
    }
    return new Extracted(cues, requireNonNull(deepest));
  }

  boolean canScreen() {
    return dino != null;
  }

  /**
   * The screening head's cues: the same of the pixels, and DINOv2's at half the width and height.
   */
  public Extracted forScreening(Pair pair, Resolution scale) {
    Cues cues = ofPixels(pair, scale);
    Resolution size = pair.size().withArea(pixelsFor(scale) / 4, PATCH);
    return new Extracted(cues, FeatureCues.addDino(cues, pair, requireNonNull(dino), size));
  }

  private static Cues ofPixels(Pair pair, Resolution scale) {
    Resolution grid = pair.size().withArea(scale.area() / PIXELS_PER_CELL, 1);
    return pair.pixelCues(
        new Resolution(Math.max(LEAST_CELLS, grid.width()), Math.max(LEAST_CELLS, grid.height())));
  }
}
