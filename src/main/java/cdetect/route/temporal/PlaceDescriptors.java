package cdetect.route.temporal;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Layer;
import cdetect.network.Network;
import cdetect.network.Vectors;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.Exposure;
import cdetect.work.Workers;
import java.util.List;
import java.util.stream.IntStream;
import org.opencv.core.Mat;

/**
 * Descriptors for place recognition: DINOv2's patch tokens, average-pooled over a coarse grid. The
 * grid keeps what is where, which is all that tells one stretch of a street from the next.
 */
record PlaceDescriptors(Network dino, Ignored ignored, Workers workers) {
  private static final int PATCH = 14;
  private static final int PIXELS = 224 * 126;
  private static final Resolution GRID = new Resolution(4, 3);

  /** A token's channels are folded onto this many, which bounds the memory of a long video. */
  private static final int CHANNELS = 128;

  /** Returns a pass's key frames with these descriptors in place of their own. */
  List<KeyFrame> of(Traversal pass) {
    int count = pass.keys().size();
    List<float[]> descriptors =
        new KeyPictures(pass, pass.video().size().withArea(PIXELS, PATCH), workers)
            .map(IntStream.range(0, count).toArray(), this::describe);
    return IntStream.range(0, count)
        .mapToObj(i -> {
          KeyFrame key = pass.keys().get(i);
          return new KeyFrame(
              key.number(), key.time(), descriptors.get(i), key.blank(), key.repeated());
        })
        .toList();
  }

  private float[] describe(Mat picture) {
    try (Mats mats = new Mats()) {
      Mat lifted = mats.own(Exposure.lifted(picture));
      ignored.blank(lifted);
      return pooled(dino.features(lifted, Layer.PATCHES).get(0));
    }
  }

  private static float[] pooled(FeatureMap tokens) {
    float[] sums = new float[GRID.area() * CHANNELS];
    Resolution size = tokens.size();
    for (int patch = 0; patch < size.area(); patch++) {
      int column = patch % size.width() * GRID.width() / size.width();
      int row = patch / size.width() * GRID.height() / size.height();
      int start = (row * GRID.width() + column) * CHANNELS;
      for (int c = 0; c < tokens.channels(); c++) {
        sums[start + c % CHANNELS] += tokens.values()[patch * tokens.channels() + c];
      }
    }
    return Vectors.normalise(sums);
  }
}
