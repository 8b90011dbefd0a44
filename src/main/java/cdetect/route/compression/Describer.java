package cdetect.route.compression;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.network.Layer;
import cdetect.network.Network;
import cdetect.network.Vectors;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDouble;

/** VGG16 with global average pooling in place of its last pooling layer: the paper's VGG16'. */
public record Describer(Network vgg16, Resolution size, Ignored ignored) {
  /** A picture whose grey levels deviate by less than this shows nothing. */
  private static final double BLANK_DEVIATION = 2.5;

  /** A frame on its way to be described. The describer releases its picture. */
  record Sample(int number, double time, Mat picture, boolean repeated) {}

  KeyFrame describe(Sample sample) {
    try (Mats mats = new Mats()) {
      Mat picture = mats.own(Pictures.resized(mats.own(sample.picture()), size));
      boolean blank = isBlank(picture);
      ignored.blank(picture);
      float[] descriptor = Vectors.normalise(vgg16.features(picture, Layer.CONV5).get(0).pooled());
      return new KeyFrame(sample.number(), sample.time(), descriptor, blank, sample.repeated());
    }
  }

  private boolean isBlank(Mat picture) {
    try (Mats mats = new Mats()) {
      Mat watched = mats.own(ignored.watched(size));
      MatOfDouble deviation = mats.own(new MatOfDouble());
      Core.meanStdDev(
          mats.own(Pictures.grey(picture)), mats.own(new MatOfDouble()), deviation, watched);
      return deviation.toArray()[0] < BLANK_DEVIATION;
    }
  }
}
