package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Vectors;

/**
 * A feature map whose vectors have length 1, for taking many cosines. They are in fixed point,
 * because Java vectorises sums of integers but not of floats.
 */
final class UnitVectors {
  private static final float ONE = 1 << 14;

  private final Resolution size;
  private final int[][] cells;

  /**
   * {@code centre} is taken off each vector first. The cosine of two nearly empty vectors, such as
   * a bare wall's, is noise, so a channel of the value {@code floor} is appended, which keeps it
   * near 1.
   */
  UnitVectors(FeatureMap map, float[] centre, double floor) {
    size = map.size();
    cells = new int[size.area()][];
    float[] vector = new float[map.channels()];
    for (int cell = 0; cell < cells.length; cell++) {
      System.arraycopy(map.values(), cell * vector.length, vector, 0, vector.length);
      cells[cell] = normalised(vector, centre, floor + 1e-6);
    }
  }

  private static int[] normalised(float[] vector, float[] centre, double floor) {
    for (int c = 0; c < vector.length; c++) {
      vector[c] -= centre[c];
    }
    float scale = (float) (ONE / Math.sqrt(Vectors.dot(vector, vector) + floor * floor));
    int[] unit = new int[vector.length + 1];
    for (int c = 0; c < vector.length; c++) {
      unit[c] = Math.round(vector[c] * scale);
    }
    unit[vector.length] = (int) Math.round(floor * scale);
    return unit;
  }

  /** The length of each of a map's vectors. */
  static Grid lengths(FeatureMap map) {
    return Grid.of(map.size(), cell -> Math.sqrt(map.dot(cell, map, cell)));
  }

  Resolution size() {
    return size;
  }

  /** One minus the cosine of a cell of this map and a cell of another. */
  float distance(int cell, UnitVectors other, int otherCell) {
    int[] a = cells[cell];
    int[] b = other.cells[otherCell];
    int sum = 0;
    for (int c = 0; c < a.length; c++) {
      sum += a[c] * b[c];
    }
    return 1 - sum / (ONE * ONE);
  }
}
