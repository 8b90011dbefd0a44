package cdetect.video;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_TRC_ARIB_STD_B67;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_TRC_SMPTE2084;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.function.DoubleUnaryOperator;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/**
 * Brings HDR pictures near to how an ordinary camera would have filmed them, so that the two can be
 * compared.
 */
final class ToneMap {
  private static final byte[] PQ =
      table(signal -> {
        double root = Math.pow(signal, 1 / 78.84375);
        return 10_000
            / 203.0
            * Math.pow(
                Math.max(0, root - 0.8359375) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
      });

  private static final byte[] HLG =
      table(signal ->
          Math.pow(
              (signal <= 0.5
                      ? signal * signal / 3
                      : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
                  / 0.265,
              1.2));

  /**
   * From BT.2020's blue, green and red to BT.709's. It is meant for linear light, and is near
   * enough here.
   */
  private static final double[] PRIMARIES = {
    1.119, -0.101, -0.018, -0.008, 1.133, -0.125, -0.073, -0.588, 1.661
  };

  private ToneMap() {}

  /**
   * Takes the curve of ITU-R BT.2100, scaled so that white paper is 1. Highlights above that are
   * squeezed.
   */
  private static byte[] table(DoubleUnaryOperator light) {
    byte[] table = new byte[256];
    for (int level = 0; level < table.length; level++) {
      double linear = light.applyAsDouble(level / 255.0);
      table[level] =
          (byte)
              Math.round(255 * Math.pow(linear / Math.cbrt(1 + linear * linear * linear), 1 / 2.4));
    }
    return table;
  }

  /** Changes a picture in place if FFmpeg's number for its transfer curve is an HDR one. */
  static void apply(int transfer, Mat picture) {
    if (transfer == AVCOL_TRC_SMPTE2084 || transfer == AVCOL_TRC_ARIB_STD_B67) {
      try (Mats mats = new Mats()) {
        Core.LUT(
            picture,
            mats.own(
                Pictures.of(new Resolution(256, 1), transfer == AVCOL_TRC_SMPTE2084 ? PQ : HLG)),
            picture);
        Mat primaries = mats.own(new Mat(3, 3, CvType.CV_64F));
        primaries.put(0, 0, PRIMARIES);
        Core.transform(picture, picture, primaries);
      }
    }
  }
}
