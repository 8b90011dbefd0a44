package cdetect.route.temporal;

import cdetect.network.Vectors;
import cdetect.route.compression.KeyFrame;
import java.util.Arrays;
import java.util.List;

/**
 * How alike each target key frame is to each reference key frame. Descriptors are square-rooted,
 * each video's own mean is taken off, which removes most of the lighting, and channels are evened
 * out.
 */
final class Similarities {
  /**
   * A video of few frames has no mean of its own, so it leans on the other's, with this many
   * frames' weight.
   */
  private static final int LEAN = 2;

  private final float[][] references;
  private final float[][] targets;

  Similarities(List<KeyFrame> reference, List<KeyFrame> target) {
    int channels = reference.get(0).descriptor().length;
    double[] referenceMean = mean(reference, new double[channels], 0, (value, c) -> value);
    double[] targetMean = mean(target, referenceMean, LEAN, (value, c) -> value);
    double[] variance =
        mean(
            reference,
            new double[channels],
            0,
            (value, c) -> Math.pow(value - referenceMean[c], 2));
    double usual = Arrays.stream(variance).map(Math::sqrt).average().orElseThrow();
    double[] spread =
        Arrays.stream(variance).map(value -> Math.sqrt(value) + usual + 1e-6).toArray();
    references = standardised(reference, referenceMean, spread);
    targets = standardised(target, targetMean, spread);
  }

  private static double root(float value) {
    return Math.copySign(Math.sqrt(Math.abs(value)), value);
  }

  private interface Term {
    double of(double root, int channel);
  }

  private static double[] mean(List<KeyFrame> keys, double[] prior, int priorWeight, Term term) {
    double[] sum = Arrays.stream(prior).map(value -> value * priorWeight).toArray();
    List<KeyFrame> showing = keys.stream().filter(key -> !key.blank()).toList();
    for (KeyFrame key : showing) {
      for (int c = 0; c < sum.length; c++) {
        sum[c] += term.of(root(key.descriptor()[c]), c);
      }
    }
    return Arrays.stream(sum)
        .map(value -> value / Math.max(1, showing.size() + priorWeight))
        .toArray();
  }

  private static float[][] standardised(List<KeyFrame> keys, double[] mean, double[] spread) {
    float[][] vectors = new float[keys.size()][mean.length];
    for (int k = 0; k < vectors.length; k++) {
      KeyFrame key = keys.get(k);
      for (int c = 0; c < mean.length && !key.blank(); c++) {
        vectors[k][c] = (float) ((root(key.descriptor()[c]) - mean[c]) / spread[c]);
      }
      Vectors.normalise(vectors[k]);
    }
    return vectors;
  }

  /** A cosine, which is near 0 for unrelated frames and is 0 for a blank one. */
  double between(int target, int reference) {
    return Vectors.dot(targets[target], references[reference]);
  }
}
