package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Layer;
import cdetect.network.Network;

/**
 * The paper's measure: one minus the cosine of the two pictures' features, position by position.
 */
public record CosineMeasure(Network network, Layer layer) implements Measure {
  @Override
  public Grid between(Pair pair, Resolution scale) {
    Pair.Features features =
        pair.features(
                network,
                layer == Layer.PATCHES ? scale.withArea(scale.area(), CueExtractor.PATCH) : scale,
                layer)
            .get(0);
    FeatureMap a = features.reference();
    FeatureMap b = features.target();
    return Grid.of(
        a.size(),
        cell -> {
          double lengths = Math.sqrt((double) a.dot(cell, a, cell) * b.dot(cell, b, cell));
          return a.dot(cell, a, cell) + b.dot(cell, b, cell) == 0
              ? 0
              : Math.max(0, 1 - a.dot(cell, b, cell) / Math.max(lengths, 1e-8));
        });
  }
}
