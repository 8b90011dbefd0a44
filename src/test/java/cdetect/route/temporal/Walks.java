package cdetect.route.temporal;

import cdetect.network.Vectors;
import cdetect.route.compression.KeyFrame;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Key frames whose descriptors drift slowly along a made-up route. */
final class Walks {
  private final long seed;

  Walks(long seed) {
    this.seed = seed;
  }

  /** {@code place} gives the position, in seconds of the reference, at each time. */
  List<KeyFrame> keys(int count, double perSecond, DoubleUnaryOperator place, double noise) {
    Random random = new Random(seed + count);
    return IntStream.range(0, count)
        .mapToObj(i -> {
          double position = place.applyAsDouble(i / perSecond);
          SplittableRandom behind = new SplittableRandom(seed + (long) position);
          SplittableRandom ahead = new SplittableRandom(seed + (long) position + 1);
          float[] descriptor = new float[512];
          for (int c = 0; c < descriptor.length; c++) {
            descriptor[c] =
                (float)
                    (behind.nextDouble() * (1 - position % 1)
                        + ahead.nextDouble() * (position % 1)
                        + noise * random.nextDouble());
          }
          return new KeyFrame(i, i / perSecond, Vectors.normalise(descriptor), false, false);
        })
        .toList();
  }
}
