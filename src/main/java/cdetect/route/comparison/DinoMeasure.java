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

  @Override
  public Grid between(Pair pair, Resolution scale) {
    return Matches.of(features(pair, scale)).distances();
  }

  /** A strict match, which sees a moved object, and a loose one, which forgives parallax. */
  record Matches(CellMatcher.Distances strict, CellMatcher.Distances loose) {
    static Matches of(Pair.Features features) {
      CellMatcher matcher = new CellMatcher(features, 0);
      return new Matches(matcher.within(1), matcher.within(3));
    }

    /** The mean of the two. */
    Grid distances() {
      Grid a = strict.worse();
      Grid b = loose.worse();
      return Grid.of(a.size(), cell -> (a.at(cell) + b.at(cell)) / 2)
          .resized(new Resolution(2 * a.size().width(), 2 * a.size().height()));
    }
  }
}
