package cdetect.background;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.work.Workers;
import java.util.function.IntConsumer;
import org.opencv.core.Core;
import org.opencv.core.Mat;

/**
 * The pixels that a model works on, and the threads that share out their rows.
 *
 * @param watched not 0 where a pixel is not ignored
 */
public record WorkingArea(Resolution size, byte[] watched, Workers workers) {
  private static final int BAND_PIXELS = 20_000;

  public static WorkingArea of(Resolution size, Ignored ignored, Workers workers) {
    try (Mats mats = new Mats()) {
      return new WorkingArea(size, Pictures.bytes(mats.own(ignored.watched(size))), workers);
    }
  }

  void forEachRow(IntConsumer row) {
    int bands = Math.min(size.height(), Math.max(workers.count(), size.area() / BAND_PIXELS));
    workers.forEach(
        bands,
        band -> {
          for (int y = band * size.height() / bands; y < (band + 1) * size.height() / bands; y++) {
            row.accept(y);
          }
        });
  }

  void forEachPixel(IntConsumer pixel) {
    forEachRow(y -> {
      for (int i = y * size.width(); i < (y + 1) * size.width(); i++) {
        pixel.accept(i);
      }
    });
  }

  /** Sets what is ignored to 0, in a picture of one channel. */
  void clearIgnored(byte[] plane) {
    for (int i = 0; i < plane.length; i++) {
      plane[i] &= watched[i];
    }
  }

  /** The same, for a matrix, which stays the caller's. */
  void clearIgnored(Mat plane) {
    try (Mats mats = new Mats()) {
      Core.bitwise_and(plane, mats.own(Pictures.of(size, watched)), plane);
    }
  }
}
