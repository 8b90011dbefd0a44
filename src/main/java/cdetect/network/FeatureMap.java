package cdetect.network;

import cdetect.model.Resolution;

/**
 * A feature vector for each cell of a picture. Each vector is contiguous, and cells go row by row.
 */
public record FeatureMap(Resolution size, int channels, float[] values) {
  /** Global average pooling. */
  public float[] pooled() {
    float[] mean = new float[channels];
    for (int cell = 0; cell < size.area(); cell++) {
      for (int c = 0; c < channels; c++) {
        mean[c] += values[cell * channels + c] / size.area();
      }
    }
    return mean;
  }

  /** The dot product of one of this map's cells with one of another's. */
  public float dot(int cell, FeatureMap other, int otherCell) {
    return Vectors.dot(values, cell * channels, other.values, otherCell * channels, channels);
  }
}
