package cdetect.background;

import static cdetect.background.KernelDensity.colour;
import static cdetect.background.KernelDensity.squaredDistance;

import java.util.List;
import java.util.stream.IntStream;

/** Prepares the pictures that a background is learnt from. */
final class Training {
  /**
   * Colours within this squared distance are the same but for noise; past the other they differ.
   */
  private static final int SAME = 3 * 9 * 9;

  private static final int DIFFERENT = 4 * SAME;

  private Training() {}

  /** Some of a list, evenly spread. */
  static <T> List<T> spread(List<T> all, int most) {
    int count = Math.min(most, all.size());
    return IntStream.range(0, count).mapToObj(i -> all.get(i * all.size() / count)).toList();
  }

  /**
   * Where a pixel starts in one steady colour and ends in another, something arrived or left. Its
   * later colours are replaced by the first ones, so the background is that of the start.
   *
   * @param steady how many pictures make a colour steady
   */
  static void undoSteps(WorkingArea area, List<byte[]> pictures, int steady) {
    byte[][] all = pictures.toArray(byte[][]::new);
    if (all.length >= 2 * steady) {
      area.forEachPixel(pixel -> {
        if (isStep(all, pixel, steady)) {
          for (int i = steady; i < all.length; i++) {
            KernelDensity.paint(all[i], pixel, colour(all[i % steady], pixel));
          }
        }
      });
    }
  }

  private static boolean isStep(byte[][] pictures, int pixel, int steady) {
    int first = colour(pictures[0], pixel);
    int last = colour(pictures[pictures.length - 1], pixel);
    if (squaredDistance(first, last) < DIFFERENT) {
      return false;
    }
    int changes = 0;
    for (int i = 1; i < pictures.length; i++) {
      int now = colour(pictures[i], pixel);
      if ((i < steady && squaredDistance(now, first) > SAME)
          || (i >= pictures.length - steady && squaredDistance(now, last) > SAME)) {
        return false;
      }
      changes += squaredDistance(now, colour(pictures[i - 1], pixel)) > DIFFERENT ? 1 : 0;
    }
    return changes <= pictures.length / 4; // Water and leaves change all the time.
  }

  /** Each pixel's colour of median brightness. */
  static byte[] median(WorkingArea area, List<byte[]> pictures) {
    byte[] median = new byte[3 * area.size().area()];
    byte[][] some =
        IntStream.range(0, pictures.size())
            .filter(i -> i % (1 + pictures.size() / 16) == 0)
            .mapToObj(pictures::get)
            .toArray(byte[][]::new);
    area.forEachRow(y -> {
      int[] ranked = new int[some.length];
      for (int pixel = y * area.size().width(); pixel < (y + 1) * area.size().width(); pixel++) {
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
