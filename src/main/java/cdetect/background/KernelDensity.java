package cdetect.background;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;

/**
 * A Gaussian kernel density of each pixel's colour: equations 1 to 3 of Tavakkoli, Nicolescu and
 * Bebis, <i>Automatic Statistical Object Detection for Visual Surveillance</i>. A colour is an int
 * of three bytes. Threads may work on different pixels at once.
 */
final class KernelDensity {
  /** Past this squared Mahalanobis distance a kernel counts as 0. */
  private static final int FARTHEST = 160;

  private static final int STEPS_PER_UNIT = 32;
  private static final int LAST_STEP = FARTHEST * STEPS_PER_UNIT;
  private static final float[] KERNEL =
      Grid.of(
              new Resolution(LAST_STEP + 1, 1),
              step -> step < LAST_STEP ? Math.exp(-(step + 0.5) / STEPS_PER_UNIT / 2) : 0)
          .values();

  /** Allows for the table's steps, in a bound that holds for the exact kernel. */
  private static final float ROUNDING = 0.98f;

  private final int depth;
  private final int[] samples;

  /** Six numbers a pixel, which multiply a difference's bb, gg, rr, bg, br and gr. */
  private final float[] precisions;

  /** Keeps {@code depth} samples for each pixel. */
  KernelDensity(int pixels, int depth) {
    this.depth = depth;
    this.samples = new int[pixels * depth];
    this.precisions = new float[pixels * 6];
  }

  static int colour(byte[] bgr, int pixel) {
    return (bgr[3 * pixel] & 0xff)
        | (bgr[3 * pixel + 1] & 0xff) << 8
        | (bgr[3 * pixel + 2] & 0xff) << 16;
  }

  static void paint(byte[] bgr, int pixel, int colour) {
    bgr[3 * pixel] = (byte) colour;
    bgr[3 * pixel + 1] = (byte) (colour >> 8);
    bgr[3 * pixel + 2] = (byte) (colour >> 16);
  }

  /** Channel 0 is blue, 1 green and 2 red. */
  static int channel(int colour, int channel) {
    return (colour >> (8 * channel)) & 0xff;
  }

  static int squaredDistance(int a, int b) {
    int blue = channel(a, 0) - channel(b, 0);
    int green = channel(a, 1) - channel(b, 1);
    int red = channel(a, 2) - channel(b, 2);
    return blue * blue + green * green + red * red;
  }

  static int dot(int a, int b) {
    return channel(a, 0) * channel(b, 0)
        + channel(a, 1) * channel(b, 1)
        + channel(a, 2) * channel(b, 2);
  }

  int depth() {
    return depth;
  }

  int sample(int pixel, int slot) {
    return samples[pixel * depth + slot];
  }

  void setSample(int pixel, int slot, int colour) {
    samples[pixel * depth + slot] = colour;
  }

  /**
   * Equation 1 without its constant: the sum of the kernels at a colour. Most pixels are
   * background, so it stops as soon as the sum exceeds {@code enough}.
   *
   * @param sharpness multiplies the precision; 1 for the kernel as it was fitted
   */
  float sum(int pixel, int colour, float sharpness, float enough) {
    float scale = sharpness * STEPS_PER_UNIT;

    float sum = 0;
    for (int slot = 0; slot < depth && sum <= enough; slot++) {
      sum += kernel(scale * distance(pixel, colour, samples[pixel * depth + slot]));
    }
    return sum;
  }

  /**
   * As {@link #sum}, for many samples, of an even number. The kernel is convex, so its value at the
   * mean distance is a lower bound (Jensen's inequality), and that is returned if it exceeds {@code
   * enough}.
   *
   * @param steps room for a number for each sample
   */
  float sumOfMany(int pixel, int colour, SampleMoments moments, float enough, float[] steps) {
    float mean = moments.meanDistance(pixel, colour, precisions, 6 * pixel);
    float bound = ROUNDING * depth * kernel(STEPS_PER_UNIT * mean);
    if (bound > enough) {
      return bound;
    }
    allDistances(pixel, colour, steps);
    // Two sums, so that an addition does not wait for the one before it.
    float even = 0;
    float odd = 0;
    for (int slot = 0; slot < depth - 1; slot += 2) {
      even += kernel(steps[slot]);
      odd += kernel(steps[slot + 1]);
    }
    return even + odd;
  }

  /** Java vectorises this loop only while its body is this plain: all else is read before it. */
  private void allDistances(int pixel, int colour, float[] steps) {
    float bb = precisions[6 * pixel];
    float gg = precisions[6 * pixel + 1];
    float rr = precisions[6 * pixel + 2];
    float bg = precisions[6 * pixel + 3];
    float br = precisions[6 * pixel + 4];
    float gr = precisions[6 * pixel + 5];
    float b = channel(colour, 0);
    float g = channel(colour, 1);
    float r = channel(colour, 2);
    int first = pixel * depth;
    int[] all = samples;
    for (int slot = 0; slot < steps.length; slot++) {
      int sample = all[first + slot];
      steps[slot] =
          STEPS_PER_UNIT
              * quadratic(
                  b - (sample & 0xff),
                  g - (sample >> 8 & 0xff),
                  r - (sample >> 16 & 0xff),
                  bb,
                  gg,
                  rr,
                  bg,
                  br,
                  gr);
    }
  }

  private static float kernel(float steps) {
    return KERNEL[Math.min(LAST_STEP, (int) Math.abs(steps))];
  }

  /** The squared Mahalanobis distance between two colours, under a pixel's kernel. */
  float distance(int pixel, int colour, int other) {
    int at = 6 * pixel;
    float[] p = precisions;
    float b = channel(colour, 0) - channel(other, 0);
    float g = channel(colour, 1) - channel(other, 1);
    float r = channel(colour, 2) - channel(other, 2);
    return quadratic(b, g, r, p[at], p[at + 1], p[at + 2], p[at + 3], p[at + 4], p[at + 5]);
  }

  private static float quadratic(
      float b, float g, float r, float bb, float gg, float rr, float bg, float br, float gr) {
    return b * (bb * b + bg * g + br * r) + g * (gg * g + gr * r) + rr * r * r;
  }

  /**
   * Equations 2 and 3: the covariance of the differences between successive samples.
   *
   * @param oldest the slot at which the ring of samples begins
   * @param longest differences are cut down to this squared length; infinite for the paper's method
   */
  Covariance scatter(int pixel, int oldest, float longest) {
    Covariance.Sums sums = new Covariance.Sums();
    int previous = sample(pixel, oldest);
    for (int i = 1; i < depth; i++) {
      int next = sample(pixel, oldest + i < depth ? oldest + i : oldest + i - depth);
      int length = squaredDistance(next, previous);
      float weight = length > longest ? (float) Math.sqrt(longest / length) : 1;
      sums.add(
          weight * (channel(next, 0) - channel(previous, 0)),
          weight * (channel(next, 1) - channel(previous, 1)),
          weight * (channel(next, 2) - channel(previous, 2)));
      previous = next;
    }
    return sums.covariance();
  }

  /** Sets a pixel's kernel, and returns the constant that turns its {@link #sum} into a density. */
  float setBandwidth(int pixel, Covariance bandwidth) {
    double determinant = bandwidth.invertInto(precisions, 6 * pixel);
    return (float) (1 / (depth * Math.sqrt(8 * Math.PI * Math.PI * Math.PI * determinant)));
  }
}
