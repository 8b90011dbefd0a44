package cdetect.route.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Ignored;
import cdetect.model.Resolution;
import cdetect.network.Architecture;
import cdetect.network.Backend;
import cdetect.network.FeatureCache;
import cdetect.network.ModelFolder;
import cdetect.network.Network;
import cdetect.network.Networks;
import cdetect.network.Precision;
import cdetect.network.Processor;
import cdetect.storage.DiskCache;
import cdetect.testing.Scenes;
import cdetect.work.Progress;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;

class PatchesTest {
  private static final Networks NETWORKS = new Networks(1);
  private static final Network DINO =
      NETWORKS.get(
          Architecture.DINOV2,
          new Backend(ModelFolder.cache(), Precision.AUTO, Processor.CPU),
          Progress.SILENT);

  @AfterAll
  static void close() {
    NETWORKS.close();
  }

  private static Registrar withPatches() {
    FeatureCache cache = new FeatureCache(DiskCache.NONE);
    return new GuardedWarp(Ignored.NOTHING, DINO, cache, cache);
  }

  @Test
  void patchesRegisterWhatCornersCannot() {
    Mat wall = Scenes.texture(1, new Resolution(600, 270));
    Mat reference = wall.colRange(0, 480).clone();
    Mat target = new Mat();
    Core.bitwise_not(wall.colRange(120, 600), target); // No patch of a negative correlates.
    try (Overlay alone = new GuardedWarp(Ignored.NOTHING).registerForComparison(reference, target);
        Overlay guided = withPatches().registerForComparison(reference, target)) {
      assertThat(alone.leaveOut(Ignored.NOTHING)).isNotCloseTo(360.0 / 480, within(0.04));
      assertThat(guided.confidence()).isGreaterThan(0.2);
      assertThat(guided.leaveOut(Ignored.NOTHING)).isCloseTo(360.0 / 480, within(0.04));
    }
  }

  @Test
  void unrelatedPicturesStayUnregistered() {
    for (int seed = 2; seed < 6; seed++) {
      try (Overlay overlay =
          withPatches()
              .register(Scenes.texture(1, Scenes.SIZE), Scenes.texture(seed, Scenes.SIZE))) {
        assertThat(overlay.confidence()).isZero();
      }
    }
  }

  @Test
  void positionAloneIsNoMatch() {
    Mat plain = new Mat(270, 480, CvType.CV_8UC3, Scalar.all(120));
    assertThat(confidence(plain, plain, Ignored.NOTHING)).isZero();
    assertThat(confidence(noise(), noise(), Ignored.NOTHING)).isZero();
  }

  @Test
  void anIgnoredRegionIsNoMatch() {
    Mat one = Scenes.texture(1, Scenes.SIZE);
    Mat other = Scenes.texture(2, Scenes.SIZE);
    one.rowRange(150, 270).copyTo(other.rowRange(150, 270));
    assertThat(confidence(one, other, Ignored.NOTHING)).isGreaterThan(0.5);
    assertThat(confidence(one, other, Ignored.of(List.of("0,150,480,120"), List.of(), Scenes.SIZE)))
        .isZero();
  }

  private static Mat noise() {
    Mat noise = new Mat(270, 480, CvType.CV_8UC3);
    Core.randn(noise, 50, 14);
    return noise;
  }

  private static double confidence(Mat one, Mat other, Ignored ignored) {
    return new Patches(DINO, one, ignored).match(new Patches(DINO, other, ignored)).confidence();
  }
}
