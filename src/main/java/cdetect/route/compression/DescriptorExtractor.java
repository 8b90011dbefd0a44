package cdetect.route.compression;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.network.Layer;
import cdetect.network.Network;
import cdetect.network.Vectors;
import java.util.stream.IntStream;
import org.opencv.core.Mat;

/** VGG16 with global average pooling in place of its last pooling layer: the paper's VGG16'. */
public record DescriptorExtractor(Network vgg16, Resolution size, Ignored ignored) {
  /** A frame on its way to be described. The extractor releases its picture. */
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

  /** The descriptor of a picture, which stays the caller's. */
  public float[] describe(Mat picture) {
    return describe(new Sample(0, 0, Pictures.share(picture), false)).descriptor();
  }

  private boolean isBlank(Mat picture) {
    try (Mats mats = new Mats()) {
      byte[] watched = Pictures.bytes(mats.own(ignored.watched(size)));
      byte[] grey = Pictures.bytes(mats.own(Pictures.grey(picture)));
      return Pictures.isBlank(
          grey, IntStream.range(0, grey.length).filter(i -> watched[i] != 0).toArray());
    }
  }
}
