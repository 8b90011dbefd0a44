package cdetect.background;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.OpenCv;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

class KernelDensityTest {
  private static final int DEPTH = 12;

  /** The kernels come from a table, whose steps allow this much. */
  private static final double TOLERANCE_PERCENT = 1;

  @Property(seed = "1", tries = 300)
  void theHotLoopsAgreeWithEquations1To3(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 100) int spread,
      @ForAll @IntRange(max = DEPTH - 1) int oldest) {
    Random random = new Random(seed);
    KernelDensity density = new KernelDensity(2, DEPTH);
    double[][] samples = new double[DEPTH + 1][];
    for (int i = 0; i <= DEPTH; i++) {
      int light = random.nextInt(spread);
      samples[i] = random.ints(3, light, light + spread).asDoubleStream().toArray();
    }
    IntStream.range(0, DEPTH)
        .forEach(i -> density.setSample(1, (oldest + i) % DEPTH, packed(samples[i])));
    float constant =
        density.setBandwidth(1, density.scatter(1, oldest, Float.POSITIVE_INFINITY).withRidge(1));
    double expected = literalDensity(Arrays.copyOf(samples, DEPTH), samples[DEPTH]);
    float sum = density.sum(1, packed(samples[DEPTH]), 1, Float.POSITIVE_INFINITY);
    assertThat((double) constant * sum)
        .isCloseTo(expected, within(expected * TOLERANCE_PERCENT / 100 + 1e-30));
    float enough = random.nextFloat() * 3;
    assertThat(density.sum(1, packed(samples[DEPTH]), 1, enough) > enough)
        .as("stopping early decides the same")
        .isEqualTo(sum > enough);
  }

  @Property(seed = "2", tries = 500)
  void theBoundDecidesAsTheWholeSumDoes(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 255) int spread) {
    Random random = new Random(seed);
    IntSupplier colour = () -> packed(random.ints(3, 0, spread).asDoubleStream().toArray());
    KernelDensity density = new KernelDensity(2, DEPTH);
    SampleMoments moments = new SampleMoments(2, DEPTH);
    for (int i = 0; i < 2 * DEPTH; i++) {
      int sample = colour.getAsInt();
      moments.replace(1, density.sample(1, i % DEPTH), sample);
      density.setSample(1, i % DEPTH, sample);
    }
    density.setBandwidth(1, density.scatter(1, 0, Float.POSITIVE_INFINITY).withRidge(9));
    int seen = colour.getAsInt();
    float whole = density.sum(1, seen, 1, Float.POSITIVE_INFINITY);
    float[] room = new float[DEPTH];
    assertThat(density.sumOfMany(1, seen, moments, 1.001f * whole, room))
        .isCloseTo(whole, within(1e-5f));
    assertThat(density.sumOfMany(1, seen, moments, 0.5f * whole, room))
        .isBetween(0.5f * whole, 1.001f * whole);
  }

  private static int packed(double[] colour) {
    return (int) (colour[0] + 256 * colour[1] + 65536 * colour[2]);
  }

  private static double literalDensity(double[][] samples, double[] x) {
    OpenCv.load();
    Mat differences = new Mat(samples.length - 1, 3, CvType.CV_64F);
    for (int i = 1; i < samples.length; i++) {
      differences.put(i - 1, 0, minus(samples[i], samples[i - 1]));
    }
    Mat sigma = new Mat();
    Core.calcCovarMatrix(differences, sigma, new Mat(), Core.COVAR_NORMAL | Core.COVAR_ROWS);
    Core.addWeighted(
        sigma, 1.0 / (differences.rows() - 1), Mat.eye(3, 3, CvType.CV_64F), 1, 0, sigma);
    Mat inverse = sigma.inv();
    double sum = 0;
    for (double[] sample : samples) {
      double[] d = minus(x, sample);
      sum +=
          Math.exp(
              -0.5
                  * IntStream.range(0, 9)
                      .mapToDouble(k -> d[k / 3] * inverse.get(k / 3, k % 3)[0] * d[k % 3])
                      .sum());
    }
    return sum / (samples.length * Math.pow(2 * Math.PI, 1.5) * Math.sqrt(Core.determinant(sigma)));
  }

  private static double[] minus(double[] a, double[] b) {
    return new double[] {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  }
}
