package cdetect.background;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * Figure 1 of Tavakkoli et al., and nothing more. The first 150 frames train the model. A pixel is
 * then foreground if the median density around it is at or below its threshold, and background
 * replaces the oldest sample; after a sudden change, everything does.
 */
public final class LiteralSubtractor implements Subtractor {
  static final int SAMPLES = 150;

  /** Three grey levels, for what quantisation and video coding hide of a sensor's noise. */
  private static final double RIDGE = 9;

  private static final int MEDIAN_RADIUS = 2;

  /** The rank of a pixel's threshold among the densities of draws from its model. */
  private static final int RANK = (int) Math.ceil(0.05 * SAMPLES);

  /**
   * Retraining intervals in frames. Pixels take turns, so that no frame takes much longer than
   * another.
   */
  private static final int COVARIANCE_INTERVAL = 25;

  private static final int THRESHOLD_INTERVAL = 150;

  /** The one threshold of the diagonal method, as a density per cubic grey level. */
  private static final float GLOBAL_THRESHOLD = 1e-7f;

  /** Three standard normal numbers for each sample. */
  private static final double[] DRAWS =
      DoubleStream.generate(new Random(1)::nextGaussian).limit(3 * SAMPLES).toArray();

  /** The farthest draws have the lowest densities, so that the sums after them stop soonest. */
  private static final int[] FARTHEST_FIRST =
      IntStream.range(0, SAMPLES)
          .boxed()
          .sorted(
              Comparator.comparingDouble(slot ->
                  -Arrays.stream(DRAWS, 3 * slot, 3 * slot + 3).map(draw -> draw * draw).sum()))
          .mapToInt(slot -> slot)
          .toArray();

  private final WorkingArea area;
  private final boolean diagonal;
  private final boolean morphology;
  private final float factor;
  private final KernelDensity density;
  private final SampleMoments moments;
  private final float[] constants;
  private final float[] thresholds;
  private final float[] densities;
  private long frames;

  /**
   * Makes an untrained model.
   *
   * @param diagonal for the paper's comparison: a diagonal covariance and one global threshold
   * @param threshold 0.5 keeps the thresholds as trained; each 0.1 more divides them by 10
   */
  public LiteralSubtractor(
      WorkingArea area, boolean diagonal, double threshold, boolean morphology) {
    this.area = area;
    this.diagonal = diagonal;
    this.morphology = morphology;
    factor = (float) Math.pow(10, 5 - 10 * threshold);
    density = new KernelDensity(area.size().area(), SAMPLES);
    moments = new SampleMoments(area.size().area(), SAMPLES);
    constants = new float[area.size().area()];
    thresholds = new float[constants.length];
    densities = new float[constants.length];
  }

  @Override
  public void offer(Frame frame, BiConsumer<Frame, Foreground> sink) {
    sink.accept(frame, apply(frame.pixels()));
  }

  private Foreground apply(byte[] picture) {
    Foreground found =
        frames < SAMPLES
            ? Foreground.none(area.size(), Foreground.State.LEARNING)
            : classify(picture);
    int slot = (int) (frames++ % SAMPLES);
    boolean selective = found.state() == Foreground.State.RELIABLE;
    area.forEachRow(y -> {
      learnRow(y, slot, picture, selective ? found.mask() : null);
      retrainRow(y, slot);
    });
    return morphology && found.state() != Foreground.State.LEARNING ? cleaned(found) : found;
  }

  /** Takes the colours outside the mask as samples; without a mask, all. */
  private void learnRow(int y, int slot, byte[] picture, byte @Nullable [] mask) {
    for (int pixel = y * width(); pixel < (y + 1) * width(); pixel++) {
      if (mask == null || mask[pixel] == 0) {
        int colour = KernelDensity.colour(picture, pixel);
        moments.replace(pixel, density.sample(pixel, slot), colour);
        density.setSample(pixel, slot, colour);
      }
    }
  }

  private void retrainRow(int y, int newest) {
    if (frames < SAMPLES) {
      return;
    }
    int first = y * width();
    boolean all = frames == SAMPLES;
    if (all || (frames + y) % COVARIANCE_INTERVAL == 0) {
      for (int pixel = first; pixel < first + width(); pixel++) {
        constants[pixel] = density.setBandwidth(pixel, bandwidth(pixel, newest));
      }
    }
    int stride = all ? 1 : THRESHOLD_INTERVAL;
    for (int pixel = first + Math.floorMod(-frames - first, stride);
        pixel < first + width();
        pixel += stride) {
      thresholds[pixel] = factor * (diagonal ? GLOBAL_THRESHOLD : trainedThreshold(pixel, newest));
    }
  }

  private Covariance bandwidth(int pixel, int newest) {
    Covariance scatter = density.scatter(pixel, (newest + 1) % SAMPLES, Float.POSITIVE_INFINITY);
    return (diagonal ? scatter.diagonal() : scatter).withRidge(RIDGE);
  }

  /**
   * The density above which 95% of the estimated probability lies: the edge of the highest density
   * region (Hyndman, 1996), from one draw of each kernel. Only the lowest densities matter, so the
   * other sums stop early.
   */
  private float trainedThreshold(int pixel, int newest) {
    double[] root = bandwidth(pixel, newest).cholesky();
    float[] lowest = new float[RANK];
    float[] steps = new float[SAMPLES];
    Arrays.fill(lowest, Float.POSITIVE_INFINITY);
    for (int slot : FARTHEST_FIRST) {
      int colour = drawn(density.sample(pixel, slot), root, 3 * slot);
      float sum = density.sumOfMany(pixel, colour, moments, lowest[RANK - 1], steps);
      if (sum < lowest[RANK - 1]) {
        int rank = RANK - 1;
        for (; rank > 0 && lowest[rank - 1] > sum; rank--) {
          lowest[rank] = lowest[rank - 1];
        }
        lowest[rank] = sum;
      }
    }
    return lowest[RANK - 1] * constants[pixel];
  }

  /** A colour from the kernel around a sample, given the root of its covariance. */
  private static int drawn(int sample, double[] root, int draw) {
    double x = DRAWS[draw];
    double y = DRAWS[draw + 1];
    double z = DRAWS[draw + 2];
    return level(KernelDensity.channel(sample, 0) + root[0] * x)
        | level(KernelDensity.channel(sample, 1) + root[3] * x + root[4] * y) << 8
        | level(KernelDensity.channel(sample, 2) + root[6] * x + root[7] * y + root[8] * z) << 16;
  }

  private static int level(double value) {
    return Math.clamp((int) (value + 0.5), 0, 255);
  }

  private Foreground classify(byte[] picture) {
    byte[] mask = new byte[densities.length];
    try (Mats mats = new Mats()) {
      // A density above every threshold around it decides the same medians as its exact value
      // would.
      Mat highest = mats.own(new Grid(area.size(), thresholds).toMat());
      Imgproc.dilate(highest, highest, mats.empty(), new Point(-1, -1), MEDIAN_RADIUS);
      float[] enough = Pictures.floats(highest);
      area.forEachRow(y -> {
        float[] steps = new float[SAMPLES];
        for (int pixel = y * width(); pixel < (y + 1) * width(); pixel++) {
          int colour = KernelDensity.colour(picture, pixel);
          float ample = enough[pixel] / constants[pixel];
          densities[pixel] =
              constants[pixel] * density.sumOfMany(pixel, colour, moments, ample, steps);
        }
      });
      Mat medians = mats.own(new Grid(area.size(), densities).toMat());
      Imgproc.medianBlur(medians, medians, 2 * MEDIAN_RADIUS + 1);
      float[] median = Pictures.floats(medians);
      for (int pixel = 0; pixel < mask.length; pixel++) {
        mask[pixel] = median[pixel] <= thresholds[pixel] ? area.watched()[pixel] : 0;
      }
      return Foreground.of(mats.own(Pictures.of(area.size(), mask)));
    }
  }

  /** The clean-up that the paper reports separately. The model does not learn from it. */
  private Foreground cleaned(Foreground found) {
    try (Mats mats = new Mats()) {
      Mat mask = mats.own(Pictures.of(area.size(), found.mask()));
      Imgproc.morphologyEx(
          mask,
          mask,
          Imgproc.MORPH_OPEN,
          mats.own(Imgproc.getStructuringElement(Imgproc.MORPH_ELLIPSE, new Size(3, 3))));
      Imgproc.morphologyEx(
          mask,
          mask,
          Imgproc.MORPH_CLOSE,
          mats.own(Imgproc.getStructuringElement(Imgproc.MORPH_ELLIPSE, new Size(7, 7))));
      area.clearIgnored(mask);
      return Foreground.of(mask);
    }
  }

  private int width() {
    return area.size().width();
  }

  @Override
  public byte[] background() {
    byte[] picture = new byte[3 * densities.length];
    area.forEachPixel(pixel ->
        KernelDensity.paint(picture, pixel, density.sample(pixel, (int) (frames % SAMPLES))));
    return picture;
  }

  /** The paper's Figure 2: the thresholds' logarithms, darkest where lowest. The caller owns it. */
  public Mat thresholdMap() {
    Mat map = Grid.of(area.size(), pixel -> Math.log(thresholds[pixel] / factor + 1e-12)).toMat();
    Core.normalize(map, map, 0, 255, Core.NORM_MINMAX, CvType.CV_8U);
    return map;
  }
}
