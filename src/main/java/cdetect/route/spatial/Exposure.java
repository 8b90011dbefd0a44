package cdetect.route.spatial;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import org.opencv.core.Core;
import org.opencv.core.Mat;

/** Automatic gamma correction, which lets a network see what a dark picture holds. */
public final class Exposure {
  private static final double WANTED_MEAN = 0.4;

  /** A stronger curve shows only noise. */
  private static final double LEAST_GAMMA = 0.5;

  private Exposure() {}

  /** Returns a copy, which the caller owns, with the shadows lifted if the picture is dark. */
  public static Mat lifted(Mat picture) {
    try (Mats mats = new Mats()) {
      double mean = (Core.mean(mats.own(Pictures.grey(picture))).val[0] + 0.5) / 256;
      double gamma = Math.clamp(Math.log(WANTED_MEAN) / Math.log(mean), LEAST_GAMMA, 1);
      byte[] curve = new byte[256];
      for (int level = 0; level < curve.length; level++) {
        curve[level] = (byte) Math.round(255 * Math.pow(level / 255.0, gamma));
      }
      Mat lifted = new Mat();
      Core.LUT(picture, mats.own(Pictures.of(new Resolution(curve.length, 1), curve)), lifted);
      return lifted;
    }
  }
}
