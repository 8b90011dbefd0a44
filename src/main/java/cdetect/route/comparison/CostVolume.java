package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import java.util.Arrays;

/**
 * The distance from each cell of one grid to every cell of another within a radius: the cost volume
 * of stereo matching. The best match within a radius forgives that much parallax.
 */
final class CostVolume {
  /** The distance from a cell of the first grid to a cell of the second. */
  interface Distance {
    float between(int cell, int other);
  }

  private final Resolution size;
  private final int radius;
  private final int side;

  /** A plane per offset, which is infinite where the offset leads off the grid. */
  private final float[][] costs;

  CostVolume(Resolution size, int radius, Distance distance) {
    this.size = size;
    this.radius = radius;
    side = 2 * radius + 1;
    costs = new float[side * side][size.area()];
    Arrays.stream(costs).forEach(plane -> Arrays.fill(plane, Float.POSITIVE_INFINITY));
    for (int cell = 0; cell < size.area(); cell++) {
      fill(cell, distance);
    }
  }

  CostVolume(UnitVectors from, UnitVectors to, int radius) {
    this(from.size(), radius, (cell, other) -> from.distance(cell, to, other));
  }

  private void fill(int cell, Distance distance) {
    int x = cell % size.width();
    int y = cell / size.width();
    for (int dy = Math.max(-radius, -y); dy <= Math.min(radius, size.height() - 1 - y); dy++) {
      for (int dx = Math.max(-radius, -x); dx <= Math.min(radius, size.width() - 1 - x); dx++) {
        plane(dx, dy)[cell] = distance.between(cell, cell + dy * size.width() + dx);
      }
    }
  }

  private float[] plane(int dx, int dy) {
    return costs[(dy + radius) * side + dx + radius];
  }

  /** The same costs, from the second grid to the first. */
  CostVolume reversed() {
    return new CostVolume(
        size,
        radius,
        (cell, other) ->
            plane(
                cell % size.width() - other % size.width(),
                cell / size.width() - other / size.width())[other]);
  }

  /** Each cell's least cost within some steps; for 0, its cost in place. */
  Grid least(int steps) {
    float[] least = plane(0, 0).clone();
    for (int dy = -steps; dy <= steps; dy++) {
      for (int dx = -steps; dx <= steps; dx++) {
        float[] plane = plane(dx, dy);
        for (int cell = 0; cell < least.length; cell++) {
          least[cell] = Math.min(least[cell], plane[cell]);
        }
      }
    }
    return new Grid(size, least);
  }

  /** How far away each cell's best match lies, as a share of the radius. */
  Grid displacement() {
    Grid least = least(radius);
    Grid displacement = Grid.of(size, _ -> 2);
    for (int offset = 0; offset < costs.length; offset++) {
      int dy = offset / side - radius;
      float length = (float) Math.hypot(offset % side - radius, dy) / radius;
      for (int cell = 0; cell < size.area(); cell++) {
        if (costs[offset][cell] == least.at(cell)) {
          displacement.values()[cell] = Math.min(displacement.at(cell), length);
        }
      }
    }
    return displacement;
  }

  /** Each cell's mean cost over the square ring that lies some steps away. */
  Grid meanAt(int steps) {
    Grid sum = new Grid(size);
    Grid count = new Grid(size);
    for (int offset = 0; offset < costs.length; offset++) {
      if (Math.max(Math.abs(offset % side - radius), Math.abs(offset / side - radius)) == steps) {
        for (int cell = 0; cell < size.area(); cell++) {
          if (Float.isFinite(costs[offset][cell])) {
            sum.values()[cell] += costs[offset][cell];
            count.values()[cell]++;
          }
        }
      }
    }
    return Grid.of(size, cell -> sum.at(cell) / Math.max(1, count.at(cell)));
  }

  /**
   * Averages grids over the cells that are like each cell, as a bilateral filter does. For a volume
   * of a picture against itself, that is an average over what looks like one object.
   */
  Grid[] pooled(double sharpness, Grid... grids) {
    Grid[] sums = Arrays.stream(grids).map(_ -> new Grid(size)).toArray(Grid[]::new);
    float[] total = new float[size.area()];
    float[] weights = new float[size.area()];
    for (int offset = 0; offset < costs.length; offset++) {
      int shift = (offset / side - radius) * size.width() + offset % side - radius;
      int first = Math.max(0, -shift);
      int end = Math.min(size.area(), size.area() - shift);
      for (int cell = first; cell < end; cell++) {
        weights[cell] = (float) Math.exp(-sharpness * costs[offset][cell]);
        total[cell] += weights[cell];
      }
      for (int k = 0; k < grids.length; k++) {
        float[] sum = sums[k].values();
        float[] values = grids[k].values();
        for (int cell = first; cell < end; cell++) {
          sum[cell] += weights[cell] * values[cell + shift];
        }
      }
    }
    return Arrays.stream(sums)
        .map(sum -> Grid.of(size, cell -> sum.at(cell) / total[cell]))
        .toArray(Grid[]::new);
  }
}
