package cdetect.background;

import java.util.Arrays;
import java.util.List;

/**
 * The default preset's kernel densities. It keeps few samples, far apart in time; fits each kernel
 * robustly; and widens a pixel's kernel while the pixel flickers, as water and leaves do.
 */
final class AdaptiveModel {
  static final int SAMPLES = 32;

  /** Evidence for foreground starts here, and rises to 255 as the density falls. */
  static final int FAINT = 128;

  /** Each frame teaches one row in this many. */
  private static final int INTERVAL = 8;

  /**
   * It takes more than one sample to vouch for a colour, as that one may be of a passing object.
   */
  private static final float ENOUGH = 1.1f;

  /** In training, a colour is background if about this share of the samples have it. */
  private static final float COMMON = 0.25f;

  /**
   * The squared Mahalanobis distance from the mean colour within which a pixel is plainly
   * background.
   */
  private static final double NEAR = 4;

  private static final double RIDGE = 16;

  /** A further deviation along the grey axis, where most noise lies. */
  private static final double GREY = 3;

  /**
   * The kernel's deviation along a pixel's own colour, as a share of it. This forgives changes of
   * light.
   */
  private static final double BRIGHTNESS = 0.04;

  /** A shadow is weak evidence: it can be part of an object, but makes none. */
  private static final float DARKEST_SHADOW = 0.6f;

  private static final int SHADOW_EVIDENCE = 170;

  /** The squared sine of the angle by which a shadow may turn a colour. */
  private static final float SHADOW_TINT = 0.002f;

  private static final float EVIDENCE_PER_HALVING = 32f;

  /**
   * What a pixel's precision is multiplied by: each time that it turns to foreground, at each
   * lesson, and at most in all. A passing object turns it once; leaves do so all the time.
   */
  private static final float WIDEN = 0.96f;

  private static final float NARROW = 1.02f;
  private static final float WIDEST = 0.03f;

  /** Squared differences are cut down to this many times their median. */
  private static final float CLIP = 4f;

  /** What has stood still for this long has been reported, and becomes background. */
  private static final float PATIENCE_SECONDS = 120;

  private final Canvas canvas;
  private final KernelDensity density;
  private final float sensitivity;
  private final byte[] background;
  private final float[] sharpness;
  private final float[] hiddenSince;
  private byte[] lastEvidence;
  private long lessons;

  /** Trains on pictures in order of time. A threshold higher by 0.25 doubles the kernels' width. */
  AdaptiveModel(Canvas canvas, List<byte[]> pictures, byte[] median, double threshold) {
    this.canvas = canvas;
    density = new KernelDensity(canvas.size().area(), pictures.size());
    sensitivity = (float) Math.pow(256, 0.5 - threshold);
    background = median.clone();
    sharpness = new float[canvas.size().area()];
    hiddenSince = new float[sharpness.length];
    lastEvidence = new byte[sharpness.length];
    Arrays.fill(sharpness, sensitivity);
    Arrays.fill(hiddenSince, Float.NaN);
    byte[][] training = pictures.toArray(byte[][]::new);
    canvas.forEachRow(y -> train(y, training));
  }

  private void train(int y, byte[][] pictures) {
    int[] lengths = new int[pictures.length];
    for (int pixel = y * width(); pixel < (y + 1) * width(); pixel++) {
      for (int slot = 0; slot < pictures.length; slot++) {
        density.setSample(pixel, slot, KernelDensity.colour(pictures[slot], pixel));
      }
      fitKernel(pixel, 0, lengths);
    }
  }

  /** The mean of recent background colours. It is the model's own array. */
  byte[] background() {
    return background;
  }

  /** Replaces one training picture's samples by the background wherever a mask shows an object. */
  void purge(int slot, byte[] mask) {
    for (int pixel = 0; pixel < mask.length; pixel++) {
      if (mask[pixel] != 0) {
        density.setSample(pixel, slot, KernelDensity.colour(background, pixel));
      }
    }
  }

  /** Returns 0 for each pixel that is background, and up to 255 for the others. */
  byte[] evidence(byte[] picture) {
    return evidence(picture, ENOUGH);
  }

  /**
   * For a training picture, which is itself among the samples: 255 where its colour is a rare one.
   */
  byte[] rarities(byte[] picture) {
    byte[] evidence = evidence(picture, Math.max(ENOUGH, COMMON * density.depth()));
    for (int pixel = 0; pixel < evidence.length; pixel++) {
      evidence[pixel] = (byte) (evidence[pixel] == 0 ? 0 : 255);
    }
    return evidence;
  }

  private byte[] evidence(byte[] picture, float enough) {
    byte[] evidence = new byte[sharpness.length];
    canvas.forEachRow(y -> weigh(y, picture, enough, evidence));
    canvas.clearIgnored(evidence);
    return evidence;
  }

  private void weigh(int y, byte[] picture, float enough, byte[] evidence) {
    // A colour this near to the mean lies inside even the narrowest kernel, so its sum is not
    // needed.
    int near = (int) (3 * NEAR * RIDGE * 64 / sensitivity);
    int greyShare = (int) (64 * 3 * GREY * GREY / (3 * GREY * GREY + RIDGE));
    for (int pixel = y * width(), at = 3 * pixel; pixel < (y + 1) * width(); pixel++, at += 3) {
      int b = (picture[at] & 0xff) - (background[at] & 0xff);
      int g = (picture[at + 1] & 0xff) - (background[at + 1] & 0xff);
      int r = (picture[at + 2] & 0xff) - (background[at + 2] & 0xff);
      if (3 * 64 * (b * b + g * g + r * r) - greyShare * (b + g + r) * (b + g + r) > near) {
        evidence[pixel] =
            (byte)
                weigh(
                    pixel,
                    KernelDensity.colour(picture, pixel),
                    KernelDensity.colour(background, pixel),
                    enough);
      }
    }
  }

  private int weigh(int pixel, int colour, int usual, float enough) {
    float sum = density.sum(pixel, colour, sharpness[pixel], enough);
    if (sum > enough) {
      return 0;
    }
    if (isShadow(colour, usual)) {
      return SHADOW_EVIDENCE;
    }
    // A float's bits are a straight-line logarithm, with 2^23 to each doubling.
    float halvings =
        (Float.floatToRawIntBits(enough) - Float.floatToRawIntBits(sum)) / (float) (1 << 23);
    return (int) Math.min(255, FAINT + EVIDENCE_PER_HALVING * halvings);
  }

  /** A shadow leaves a surface somewhat darker, in the same hue. */
  private static boolean isShadow(int colour, int usual) {
    float lit = KernelDensity.squaredDistance(usual, 0);
    float dim = KernelDensity.squaredDistance(colour, 0);
    float product = (lit + dim - KernelDensity.squaredDistance(colour, usual)) / 2;
    return dim < lit
        && product > DARKEST_SHADOW * lit
        && product * product > (1 - SHADOW_TINT) * lit * dim;
  }

  /** Takes the colours outside the mask as samples, for the rows whose turn it is. */
  void learn(byte[] picture, byte[] evidence, byte[] mask, double time) {
    long lesson = lessons++;
    canvas.forEachRow(
        y -> {
          noteFlicker(y, evidence);
          // Neighbouring rows take their turns far apart.
          if ((3L * y + lesson) % INTERVAL == 0) {
            learn(y, lesson / INTERVAL, picture, mask, (float) time);
          }
        });
    lastEvidence = evidence;
  }

  private void noteFlicker(int y, byte[] evidence) {
    for (int pixel = y * width(); pixel < (y + 1) * width(); pixel++) {
      if (evidence[pixel] != 0 && lastEvidence[pixel] == 0) {
        sharpness[pixel] = Math.max(WIDEST * sensitivity, sharpness[pixel] * WIDEN);
      }
    }
  }

  private void learn(int y, long round, byte[] picture, byte[] mask, float time) {
    int slot = (int) (round % density.depth());
    for (int pixel = y * width(); pixel < (y + 1) * width(); pixel++) {
      if (mask[pixel] == 0) {
        hiddenSince[pixel] = Float.NaN;
        sharpness[pixel] =
            sharpness[pixel] * NARROW < sensitivity ? sharpness[pixel] * NARROW : sensitivity;
      } else if (Float.isNaN(hiddenSince[pixel])) {
        hiddenSince[pixel] = time;
      }
      if (mask[pixel] == 0 || time - hiddenSince[pixel] > PATIENCE_SECONDS) {
        int colour = KernelDensity.colour(picture, pixel);
        density.setSample(pixel, slot, colour);
        KernelDensity.paint(
            background, pixel, quarterWay(KernelDensity.colour(background, pixel), colour));
      }
    }
    if ((round + y) % density.depth() == 0) {
      int[] lengths = new int[density.depth()];
      for (int pixel = y * width(); pixel < (y + 1) * width(); pixel++) {
        fitKernel(pixel, (slot + 1) % density.depth(), lengths);
      }
    }
  }

  /** Moves all three channels at once; they are spread out so that none carries into the next. */
  private static int quarterWay(int from, int to) {
    int outer = (3 * (from & 0xff00ff) + (to & 0xff00ff) + 0x020002) >> 2;
    int green = (3 * (from & 0xff00) + (to & 0xff00) + 0x0200) >> 2;
    return (outer & 0xff00ff) | (green & 0xff00);
  }

  /**
   * Differences far longer than the median are jumps between modes, or passing objects, and are cut
   * down.
   */
  private void fitKernel(int pixel, int oldest, int[] lengths) {
    for (int slot = 0; slot < lengths.length; slot++) {
      lengths[slot] =
          KernelDensity.squaredDistance(
              density.sample(pixel, slot),
              density.sample(pixel, slot == 0 ? lengths.length - 1 : slot - 1));
    }
    Arrays.sort(lengths);
    int usual = KernelDensity.colour(background, pixel);
    density.setBandwidth(
        pixel,
        density
            .scatter(pixel, oldest, CLIP * lengths[lengths.length / 2] + 3)
            .withRidge(RIDGE)
            .stretchedBy(GREY, GREY, GREY)
            .stretchedBy(
                BRIGHTNESS * KernelDensity.channel(usual, 0),
                BRIGHTNESS * KernelDensity.channel(usual, 1),
                BRIGHTNESS * KernelDensity.channel(usual, 2)));
  }

  private int width() {
    return canvas.size().width();
  }
}
