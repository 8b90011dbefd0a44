package cdetect.background;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Gathers pictures that are spread evenly over a stretch whose length is not known beforehand. */
final class Training {
  /** With fewer frames than this, background cannot be told from what passes. */
  static final int LEAST_FRAMES = 5;

  private static final int FRAMES = 128;

  private final List<byte[]> pictures = new ArrayList<>();
  private int offered;
  private int stride = 1;

  /** Offers the next frame, whose picture is asked for only if it is wanted. */
  void offer(Supplier<byte[]> picture) {
    if (offered++ % stride == 0) {
      pictures.add(picture.get());
    }
    if (pictures.size() == 2 * AdaptiveModel.SAMPLES) {
      List<byte[]> half = pictures();
      pictures.clear();
      pictures.addAll(half);
      stride *= 2;
    }
  }

  int frames() {
    return offered;
  }

  boolean isComplete() {
    return offered >= FRAMES;
  }

  List<byte[]> pictures() {
    int count = Math.min(AdaptiveModel.SAMPLES, pictures.size());
    return IntStream.range(0, count)
        .mapToObj(i -> pictures.get(i * pictures.size() / count))
        .toList();
  }

  /** Each pixel's colour of median brightness. */
  static byte[] median(Canvas canvas, List<byte[]> pictures) {
    byte[] median = new byte[3 * canvas.size().area()];
    byte[][] some =
        IntStream.range(0, pictures.size())
            .filter(i -> i % (1 + pictures.size() / 16) == 0)
            .mapToObj(pictures::get)
            .toArray(byte[][]::new);
    canvas.forEachRow(y -> {
      int[] ranked = new int[some.length];
      for (int pixel = y * canvas.size().width();
          pixel < (y + 1) * canvas.size().width();
          pixel++) {
        for (int i = 0; i < some.length; i++) {
          int colour = KernelDensity.colour(some[i], pixel);
          ranked[i] = (KernelDensity.channel(colour, 1) / 2) << 24 | colour;
        }
        KernelDensity.paint(median, pixel, median(ranked));
      }
    });
    return median;
  }

  /** By counting, which for a few noisy values beats a sort, as it has no branches to guess. */
  static int median(int[] values) {
    int median = 0;
    for (int value : values) {
      int below = 0;
      for (int other : values) {
        below += (other - value) >>> 31;
      }
      median = Math.max(median, below <= values.length / 2 ? value : 0);
    }
    return median;
  }
}
