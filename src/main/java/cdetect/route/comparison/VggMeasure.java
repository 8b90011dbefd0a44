package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.Layer;
import cdetect.network.Network;
import java.util.List;

/**
 * The default measure, from two depths of VGG: the fourth block sees small things and may match one
 * cell away, and the fifth sees context. The scale gives the number of pixels; the shape is the
 * picture's.
 */
public record VggMeasure(Network vgg) implements Measure {
  private static final double SOFTNESS = 0.5;

  @Override
  public Grid between(Pair pair, Resolution scale) {
    List<Pair.Features> layers =
        pair.features(vgg, pair.size().withArea(scale.area(), 16), Layer.CONV4, Layer.CONV5);
    Grid fine = new CellMatcher(layers.get(0), SOFTNESS).within(1).worse();
    Grid coarse = new CellMatcher(layers.get(1), SOFTNESS).within(0).worse().resized(fine.size());
    return Grid.of(fine.size(), cell -> (fine.at(cell) + coarse.at(cell)) / 2)
        .resized(new Resolution(4 * fine.size().width(), 4 * fine.size().height()));
  }
}
