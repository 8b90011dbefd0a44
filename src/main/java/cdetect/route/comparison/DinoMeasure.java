package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.Layer;
import cdetect.network.Network;

/** DINOv2's patches, which follow an object's shape and hardly see sun and shadow. */
public record DinoMeasure(Network dino) implements Measure {
  private static final int PATCH = 14;

  /** DINOv2 gets this many times a scale's pixels, as its patches are larger than VGG's cells. */
  private static final double SHARE_OF_PIXELS = 1.36;

  static Resolution inPatches(Resolution size) {
    return size.withArea(size.area(), PATCH);
  }

  Pair.Features features(Pair pair, Resolution scale) {
    return pair.features(
            dino,
            pair.size().withArea((int) (SHARE_OF_PIXELS * scale.area()), PATCH),
            Layer.PATCHES)
        .get(0);
  }

  /**
   * The mean of a strict match, which sees a moved object, and a loose one, which forgives
   * parallax.
   */
  @Override
  public Grid between(Pair pair, Resolution scale) {
    CellMatcher matcher = new CellMatcher(features(pair, scale), 0);
    Grid strict = matcher.within(1).worse();
    Grid loose = matcher.within(3).worse();
    return Grid.of(strict.size(), cell -> (strict.at(cell) + loose.at(cell)) / 2)
        .resized(new Resolution(2 * strict.size().width(), 2 * strict.size().height()));
  }
}
