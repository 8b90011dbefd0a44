package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import java.util.List;

/** A measure taken at several scales, coarsest first, and fused. */
public record MultiScale(Measure measure, List<Resolution> scales, Fusion fusion) {
  /** Returns the dissimilarity, from 0 to 2, on a grid of the given size. */
  public Grid between(Pair pair, Resolution size) {
    return fusion.fuse(scales.stream().map(scale -> measure.between(pair, scale)).toList(), size);
  }
}
