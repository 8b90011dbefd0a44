package cdetect.route.spatial;

import cdetect.imaging.Grid;

/** Fills in a field from the cells where it is known, by weighted blurs from coarse to fine. */
final class NormalisedConvolution {
  private NormalisedConvolution() {}

  /**
   * Far from every cell with weight, the result falls to 0.
   *
   * @param blurs widest first: each one's deviation, and the weight that the wider result keeps
   */
  static Grid fill(Grid values, Grid weights, double[][] blurs) {
    Grid filled = new Grid(values.size());
    for (double[] step : blurs) {
      Grid wider = filled;
      Grid sum = values.times(weights).blurred(step[0]);
      Grid weight = weights.blurred(step[0]);
      filled =
          Grid.of(
              values.size(),
              cell -> (sum.at(cell) + step[1] * wider.at(cell)) / (weight.at(cell) + step[1]));
    }
    return filled;
  }
}
