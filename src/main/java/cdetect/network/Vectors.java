package cdetect.network;

/** Arithmetic on feature vectors, whose lengths are multiples of four. */
public final class Vectors {
  private Vectors() {}

  public static float dot(float[] a, float[] b) {
    return dot(a, 0, b, 0, a.length);
  }

  /** Four sums, so that no addition waits for the one before it. */
  static float dot(float[] a, int startA, float[] b, int startB, int length) {
    float s0 = 0;
    float s1 = 0;
    float s2 = 0;
    float s3 = 0;
    for (int i = 0; i < length; i += 4) {
      s0 += a[startA + i] * b[startB + i];
      s1 += a[startA + i + 1] * b[startB + i + 1];
      s2 += a[startA + i + 2] * b[startB + i + 2];
      s3 += a[startA + i + 3] * b[startB + i + 3];
    }
    return (s0 + s1) + (s2 + s3);
  }

  /** Scales a vector to length 1 in place, and returns it. */
  public static float[] normalise(float[] vector) {
    float length = (float) Math.sqrt(dot(vector, vector)) + 1e-12f;
    for (int i = 0; i < vector.length; i++) {
      vector[i] /= length;
    }
    return vector;
  }
}
