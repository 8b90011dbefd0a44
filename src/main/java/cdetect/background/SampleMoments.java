package cdetect.background;

import static cdetect.background.KernelDensity.channel;

/**
 * The sums and products of each pixel's samples, kept as they are replaced. They give the mean
 * distance from a colour to all the samples at the cost of one. Every sample starts as black.
 */
final class SampleMoments {
  private static final int PER_PIXEL = 9;

  private final int depth;

  /** For each pixel: b, g, r, bb, gg, rr, bg, br and gr. */
  private final int[] sums;

  SampleMoments(int pixels, int depth) {
    this.depth = depth;
    sums = new int[PER_PIXEL * pixels];
  }

  void replace(int pixel, int old, int colour) {
    add(PER_PIXEL * pixel, old, -1);
    add(PER_PIXEL * pixel, colour, 1);
  }

  private void add(int at, int colour, int sign) {
    int b = channel(colour, 0);
    int g = channel(colour, 1);
    int r = channel(colour, 2);
    sums[at] += sign * b;
    sums[at + 1] += sign * g;
    sums[at + 2] += sign * r;
    sums[at + 3] += sign * b * b;
    sums[at + 4] += sign * g * g;
    sums[at + 5] += sign * r * r;
    sums[at + 6] += sign * b * g;
    sums[at + 7] += sign * b * r;
    sums[at + 8] += sign * g * r;
  }

  /** The mean squared distance under a quadratic form, as {@link Covariance#invertInto} writes. */
  float meanDistance(int pixel, int colour, float[] form, int from) {
    int at = PER_PIXEL * pixel;
    int b = channel(colour, 0);
    int g = channel(colour, 1);
    int r = channel(colour, 2);
    int offB = depth * b - sums[at];
    int offG = depth * g - sums[at + 1];
    int offR = depth * r - sums[at + 2];
    return (form[from] * (b * (offB - sums[at]) + sums[at + 3])
            + form[from + 1] * (g * (offG - sums[at + 1]) + sums[at + 4])
            + form[from + 2] * (r * (offR - sums[at + 2]) + sums[at + 5])
            + form[from + 3] * (b * offG - g * sums[at] + sums[at + 6])
            + form[from + 4] * (b * offR - r * sums[at] + sums[at + 7])
            + form[from + 5] * (g * offR - r * sums[at + 1] + sums[at + 8]))
        / depth;
  }
}
