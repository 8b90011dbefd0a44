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

  /** A row takes a sample this often, or from every frame of a slower camera. */
  private static final double UPDATE_SECONDS = 0.32;

  /** Rows take their turns in this many groups. The rates below are for as many frames a update. */
  private static final int TURNS = 8;

  /**
   * A steady pixel that differs, but is part of no object, is not learnt for this long. It may be
   * the place that an object has left, or the first sliver of one that creeps.
   */
  private static final float DOUBT_SECONDS = 5;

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
  private static final double NEAR = 4.5;

  private static final float FAR = 80;

  /** How far the background may sway, in pixels. */
  private static final int SWAY = 3;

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

  private static final int CLIPPED = 225;
  private static final double SAME_HUE = 0.9;

  private static final float EVIDENCE_PER_HALVING = 32f;

  /**
   * What a pixel's precision is multiplied by: each time that it turns to foreground, at each
   * update, and at most in all. A passing object turns it once; leaves do so all the time.
   */
  private static final float WIDEN = 0.96f;

  private static final float NARROW = 1.02f;
  private static final float WIDEST = 0.03f;

  /** A pixel whose precision is above this share of the usual does not flicker. */
  private static final float STEADY = 0.85f;

  /** Squared differences are cut down to this many times their median. */
  private static final float CLIP = 4f;

  /** What has stood still for this long has been reported, and becomes background. */
  private static final float ABSORPTION_SECONDS = 120;

  /**
   * From this size on, evidence is smoothed so widely that half of the pixels tell as much as all.
   */
  private static final int CHECKERED_PIXELS = 240 * 200;

  private final WorkingArea area;
  private final int width;

  /**
   * 2 if only the black squares of a chessboard are modelled, else 1. A modelled pixel is a site.
   */
  private final int step;

  private final int sitesPerRow;
  private final KernelDensity density;
  private final float sensitivity;
  private final byte[] background;
  private final float[] sharpness;
  private final float[] hiddenSince;

  /** The last frame in which each site was unlike the background. */
  private final int[] lastUnlike;

  /** The squared distance from the mean within which a site's samples lie, near enough. */
  private final int[] spread;

  /** When each site last turned unlike the background. */
  private final float[] unlikeSince;

  private final int[] updates;
  private int frames = 2;
  private double start = Double.NaN;
  private double lastTime;

  /** Since the first frame, which keeps it exact as a float. */
  private double time;

  private float widening = WIDEN;

  /** Trains on pictures in order of time. A threshold higher by 0.25 doubles the kernels' width. */
  AdaptiveModel(WorkingArea area, List<byte[]> pictures, byte[] median, double threshold) {
    this.area = area;
    width = area.size().width();
    step = area.size().area() < CHECKERED_PIXELS ? 1 : 2;
    sitesPerRow = (width + step - 1) / step;
    int sites = sitesPerRow * area.size().height();
    density = new KernelDensity(sites, SAMPLES);
    sensitivity = (float) Math.pow(256, 0.5 - threshold);
    background = median.clone();
    sharpness = new float[sites];
    hiddenSince = new float[sites];
    lastUnlike = new int[sites];
    spread = new int[sites];
    unlikeSince = new float[sites];
    updates = new int[area.size().height()];
    Arrays.fill(sharpness, sensitivity);
    Arrays.fill(hiddenSince, Float.NaN);
    area.forEachRow(y -> {
      for (int slot = 0; slot < SAMPLES; slot++) {
        sampleRow(y, slot, pictures.get(slot % pictures.size()), area.watched());
      }
      fitKernels(y, 0);
    });
  }

  private int firstPixel(int y) {
    return y * width + y % step;
  }

  private void sampleRow(int y, int slot, byte[] picture, byte[] where) {
    for (int pixel = firstPixel(y), site = y * sitesPerRow;
        pixel < (y + 1) * width;
        pixel += step, site++) {
      if (where[pixel] != 0) {
        density.setSample(site, slot, KernelDensity.colour(picture, pixel));
      }
    }
  }

  /** The mean of recent background colours. It is the model's own array. */
  byte[] background() {
    return background;
  }

  /** Replaces one training picture's samples by the background wherever a mask shows an object. */
  void purge(int slot, byte[] mask) {
    for (int y = 0; y < area.size().height(); y++) {
      sampleRow(y, slot, background, mask);
    }
  }

  /** Returns 0 for each pixel that is background, and up to 255 for the others. */
  byte[] evidence(byte[] picture, double seconds) {
    frames++;
    start = Double.isNaN(start) ? seconds : start;
    lastTime = time;
    time = seconds - start;
    // A fast camera sees more turns of one flickering pixel.
    widening = (float) Math.pow(WIDEN, Math.min(1, TURNS * (time - lastTime) / UPDATE_SECONDS));
    return evidence(picture, false);
  }

  /**
   * For a training picture, which is itself among the samples: 255 where its colour is a rare one.
   */
  byte[] rarities(byte[] picture) {
    return evidence(picture, true);
  }

  private byte[] evidence(byte[] picture, boolean training) {
    byte[] evidence = new byte[area.size().area()];
    area.forEachRow(y -> weighRow(y, picture, training, evidence));
    area.clearIgnored(evidence);
    return evidence;
  }

  private void weighRow(int y, byte[] picture, boolean training, byte[] evidence) {
    float enough = training ? Math.max(ENOUGH, COMMON * density.depth()) : ENOUGH;
    // A colour this near to the mean lies inside even the narrowest kernel, so its sum is not
    // needed.
    int near = (int) (3 * NEAR * RIDGE * 64 / sensitivity);
    int greyShare = (int) (64 * 3 * GREY * GREY / (3 * GREY * GREY + RIDGE));
    int last = (y + 1) * width - 1;
    int toPartner = (step - 1) * (1 - 2 * (y % 2));
    for (int pixel = firstPixel(y), site = y * sitesPerRow; pixel <= last; pixel += step, site++) {
      int b = (picture[3 * pixel] & 0xff) - (background[3 * pixel] & 0xff);
      int g = (picture[3 * pixel + 1] & 0xff) - (background[3 * pixel + 1] & 0xff);
      int r = (picture[3 * pixel + 2] & 0xff) - (background[3 * pixel + 2] & 0xff);
      int weight =
          3 * 64 * (b * b + g * g + r * r) - greyShare * (b + g + r) * (b + g + r) > near
              ? weigh(
                  site,
                  KernelDensity.colour(picture, pixel),
                  KernelDensity.colour(background, pixel),
                  enough)
              : 0;
      if (weight != 0) {
        evidence[pixel] = (byte) (training ? 255 : weight);
        evidence[Math.min(last, pixel + toPartner)] = evidence[pixel];
        if (!training) {
          noteUnlike(site);
        }
      }
    }
  }

  private void noteUnlike(int site) {
    if (lastUnlike[site] != frames - 1) {
      sharpness[site] = Math.max(WIDEST * sensitivity, sharpness[site] * widening);
      unlikeSince[site] = (float) time;
    }
    lastUnlike[site] = frames;
  }

  private int weigh(int site, int colour, int usual, float enough) {
    float fromMean = sharpness[site] * density.distance(site, colour, usual);
    if (fromMean < NEAR) {
      return 0;
    }
    // Far from the mean and far outside the samples, the sum is as good as 0.
    boolean remote =
        fromMean > FAR && KernelDensity.squaredDistance(colour, usual) > 4 * spread[site];
    float sum = remote ? 0 : density.sum(site, colour, sharpness[site], enough);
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

  /**
   * Whether a pixel's colour is a usual one a few pixels away, as when a branch or a blind sways
   * (Elgammal et al., 2000).
   */
  boolean isDisplaced(byte[] picture, int pixel) {
    int colour = KernelDensity.colour(picture, pixel);
    int reach = SWAY;
    for (int neighbour = 0; neighbour < 9; neighbour++) {
      int x = Math.clamp(pixel % width + reach * (neighbour % 3 - 1), 0, width - 1);
      int y = Math.clamp(pixel / width + reach * (neighbour / 3 - 1), 0, updates.length - 1);
      if (density.sum(y * sitesPerRow + x / step, colour, sensitivity, ENOUGH) > ENOUGH) {
        return true;
      }
    }
    return false;
  }

  /** A shadow leaves a surface somewhat darker, in the same hue. */
  private static boolean isShadow(int colour, int usual) {
    float lit = KernelDensity.squaredDistance(usual, 0);
    float dim = KernelDensity.squaredDistance(colour, 0);
    float product = KernelDensity.dot(colour, usual);
    return dim < lit
        && product > DARKEST_SHADOW * lit
        && (product * product > (1 - SHADOW_TINT) * lit * dim || deepensClipped(colour, usual));
  }

  /** A surface that the sensor clips looks pale, and shade brings its colour back. */
  private static boolean deepensClipped(int colour, int usual) {
    int brightest = 0;
    float product = 0;
    float now = 0;
    float before = 0;
    for (int c = 0; c < 3; c++) {
      int tint = KernelDensity.channel(colour, c) - KernelDensity.channel(colour, (c + 1) % 3);
      int usualTint = KernelDensity.channel(usual, c) - KernelDensity.channel(usual, (c + 1) % 3);
      brightest = Math.max(brightest, KernelDensity.channel(usual, c));
      product += tint * usualTint;
      now += tint * tint;
      before += usualTint * usualTint;
    }
    return brightest >= CLIPPED && product > SAME_HUE * Math.sqrt(now * before);
  }

  /** Takes the colours outside the mask as samples, for the rows whose turn it is. */
  void learn(byte[] picture, byte[] mask) {
    area.forEachRow(y -> {
      // Neighbouring rows take their turns far apart.
      double phase = (3 * y % TURNS + 0.5) / TURNS;
      if ((long) (time / UPDATE_SECONDS + phase) > (long) (lastTime / UPDATE_SECONDS + phase)) {
        learnRow(y, updates[y]++, picture, mask);
      }
    });
  }

  private void learnRow(int y, int update, byte[] picture, byte[] mask) {
    int slot = update % SAMPLES;
    int last = (y + 1) * width - 1;
    int toPartner = (step - 1) * (1 - 2 * (y % 2));
    float now = (float) time;
    for (int pixel = firstPixel(y), site = y * sitesPerRow; pixel <= last; pixel += step, site++) {
      boolean unlike = lastUnlike[site] == frames;
      if (mask[pixel] == 0) {
        hiddenSince[site] = Float.NaN;
        sharpness[site] = Math.min(sensitivity, sharpness[site] * NARROW);
      } else {
        hiddenSince[site] = Float.isNaN(hiddenSince[site]) ? now : hiddenSince[site];
        unlikeSince[site] = now;
      }
      boolean doubtful =
          unlike
              && now - unlikeSince[site] < DOUBT_SECONDS
              && sharpness[site] > STEADY * sensitivity;
      if ((mask[pixel] == 0 && !doubtful) || now - hiddenSince[site] > ABSORPTION_SECONDS) {
        followMean(picture, pixel);
        if (toPartner != 0) {
          followMean(picture, Math.min(last, pixel + toPartner));
        }
        int colour = KernelDensity.colour(picture, pixel);
        density.setSample(site, slot, colour);
        spread[site] =
            Math.max(
                spread[site],
                KernelDensity.squaredDistance(colour, KernelDensity.colour(background, pixel)));
      }
    }
    if ((update + y) % SAMPLES == 0) {
      fitKernels(y, (slot + 1) % SAMPLES);
    }
  }

  private void followMean(byte[] picture, int pixel) {
    KernelDensity.paint(
        background,
        pixel,
        quarterWay(KernelDensity.colour(background, pixel), KernelDensity.colour(picture, pixel)));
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
  private void fitKernels(int y, int oldest) {
    int[] lengths = new int[density.depth() / 2];
    for (int pixel = firstPixel(y), site = y * sitesPerRow;
        pixel < (y + 1) * width;
        pixel += step, site++) {
      for (int i = 0; i < lengths.length; i++) {
        lengths[i] =
            KernelDensity.squaredDistance(
                density.sample(site, 2 * i), density.sample(site, 2 * i + 1));
      }
      int usual = KernelDensity.colour(background, pixel);
      spread[site] = 0;
      for (int slot = 0; slot < density.depth(); slot++) {
        spread[site] =
            Math.max(
                spread[site], KernelDensity.squaredDistance(density.sample(site, slot), usual));
      }
      density.setBandwidth(
          site,
          density
              .scatter(site, oldest, CLIP * Training.median(lengths) + 3)
              .withRidge(RIDGE)
              .stretchedBy(GREY, GREY, GREY)
              .stretchedBy(
                  BRIGHTNESS * KernelDensity.channel(usual, 0),
                  BRIGHTNESS * KernelDensity.channel(usual, 1),
                  BRIGHTNESS * KernelDensity.channel(usual, 2)));
    }
  }
}
