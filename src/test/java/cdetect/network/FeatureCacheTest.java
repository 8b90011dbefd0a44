package cdetect.network;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Grid;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.storage.DiskCache;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Mat;

class FeatureCacheTest {
  private static final Resolution CELLS = new Resolution(5, 3);

  @TempDir Path folder;
  private int calls;

  /**
   * Its features follow from its identity and the picture's first byte. Its first cell is empty, as
   * a bare wall's may be.
   */
  private Network network(String identity) {
    return new Network() {
      @Override
      public List<FeatureMap> features(Mat picture, Layer... layers) {
        calls++;
        Random random = new Random(identity.hashCode() + Pictures.bytes(picture)[0]);
        return Arrays.stream(layers)
            .map(layer ->
                new FeatureMap(
                    CELLS,
                    64,
                    Grid.of(new Resolution(64, CELLS.area()), i -> (i >> 6) * random.nextGaussian())
                        .values()))
            .toList();
      }

      @Override
      public String identity() {
        return identity;
      }
    };
  }

  private static Mat picture(int grey) {
    OpenCv.load();
    return Pictures.filled(new Resolution(8, 8), grey);
  }

  private List<FeatureMap> cached(String network, int grey, Layer... layers) {
    return new FeatureCache(new DiskCache(folder, 1 << 20))
        .features(network(network), picture(grey), layers);
  }

  @Test
  void keptFeaturesAreExactlyThoseOfARunWithoutTheCache() {
    cached("vgg", 1, Layer.CONV4, Layer.CONV5);
    List<FeatureMap> kept = cached("vgg", 1, Layer.CONV4, Layer.CONV5);
    assertThat(calls).isEqualTo(1);
    assertThat(kept)
        .usingRecursiveComparison()
        .isEqualTo(
            new FeatureCache(DiskCache.NONE)
                .features(network("vgg"), picture(1), Layer.CONV4, Layer.CONV5));
  }

  @Test
  void anotherPictureNetworkOrLayerIsWorkedOutAfresh() {
    cached("vgg", 1, Layer.CONV4);
    cached("vgg", 2, Layer.CONV4);
    cached("other weights", 1, Layer.CONV4);
    cached("vgg", 1, Layer.CONV5);
    assertThat(calls).isEqualTo(4);
  }

  @Test
  void roundingKeepsEachCellsDirectionAndLength() {
    FeatureMap exact = network("vgg").features(picture(1), Layer.CONV4).get(0);
    FeatureMap rounded = cached("vgg", 1, Layer.CONV4).get(0);
    assertThat(rounded.dot(0, rounded, 0)).isZero();
    for (int cell = 1; cell < CELLS.area(); cell++) {
      float square = exact.dot(cell, exact, cell);
      assertThat(
              (square - 2 * exact.dot(cell, rounded, cell) + rounded.dot(cell, rounded, cell))
                  / square)
          .isLessThan(2e-4f);
    }
  }
}
