package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Layer;
import cdetect.network.Network;
import org.opencv.core.Mat;

/**
 * The paper's measure: one minus the cosine of the two pictures' features, position by position.
 */
public record CosineMeasure(Network network, Layer layer) implements Measure {
  @Override
  public Grid between(Mat reference, Mat target, Resolution scale) {
    FeatureMap a = features(reference, scale);
    FeatureMap b = features(target, scale);
    return Grid.of(
        a.size(),
        cell -> {
          double lengths = Math.sqrt((double) a.dot(cell, a, cell) * b.dot(cell, b, cell));
          return a.dot(cell, a, cell) + b.dot(cell, b, cell) == 0
              ? 0
              : Math.max(0, 1 - a.dot(cell, b, cell) / Math.max(lengths, 1e-8));
        });
  }

  private FeatureMap features(Mat picture, Resolution scale) {
    try (Mats mats = new Mats()) {
      return network.features(mats.own(Pictures.resized(picture, scale)), layer).get(0);
    }
  }
}
