package cdetect.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ai.djl.Device;
import cdetect.imaging.Grid;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.video.Frames;
import cdetect.video.Video;
import cdetect.work.Progress;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Mat;

class NetworksTest {
  private static final Networks NETWORKS = new Networks(1);
  private static Mat picture;

  @BeforeAll
  static void readAFrameThatCalibrationNeverSaw() {
    try (Frames frames = Video.open(Path.of("sample-data/target.mp4"), 1).frames(Span.ALL)) {
      frames.next();
      picture = frames.picture(new Resolution(224, 112));
    }
  }

  @AfterAll
  static void close() {
    NETWORKS.close();
  }

  @ParameterizedTest
  @CsvSource({
    "VGG16,CONV4,INT8",
    "VGG16,POOL5,INT8",
    "VGG16,POOL5,BFLOAT16",
    "DINOV2,PATCHES,INT8",
    "DINOV2,PATCHES,BFLOAT16"
  })
  void lowerPrecisionsAgreeWithFloat32(
      Architecture architecture, Layer layer, Precision precision) {
    assumeTrue(runsHere(precision));
    assertThat(
            meanCosine(
                features(architecture, layer, precision),
                features(architecture, layer, Precision.FLOAT32)))
        .isGreaterThan(0.99);
  }

  @ParameterizedTest
  @CsvSource({"VGG16,POOL5,vgg-plain,7,3,512", "DINOV2,PATCHES,dino-plain,16,8,384"})
  void thePlainGraphsAgreeWithTheFusedOnes(
      Architecture architecture, Layer layer, String graph, int width, int height, int channels) {
    FeatureMap fused = features(architecture, layer, Precision.FLOAT32);
    try (TorchNetwork plain =
        new TorchNetwork(
            new Graph("graphs/" + graph, Device.cpu()),
            architecture,
            ModelFolder.cache().load(architecture, Progress.SILENT),
            1)) {
      assertThat(meanCosine(plain.features(picture, layer).get(0), fused)).isGreaterThan(0.9999);
    }
    assertThat(fused.size()).isEqualTo(new Resolution(width, height));
    assertThat(fused.channels()).isEqualTo(channels);
  }

  private static boolean runsHere(Precision precision) {
    try {
      return backend(precision).resolved().precision() == precision;
    } catch (Failure refused) {
      return false;
    }
  }

  private static Backend backend(Precision precision) {
    return new Backend(ModelFolder.cache(), precision, Processor.CPU);
  }

  private static FeatureMap features(Architecture architecture, Layer layer, Precision precision) {
    return NETWORKS
        .get(architecture, backend(precision), Progress.SILENT)
        .features(picture, layer)
        .get(0);
  }

  private static double meanCosine(FeatureMap a, FeatureMap b) {
    return Grid.of(a.size(), i -> a.dot(i, b, i) / Math.sqrt(a.dot(i, a, i) * b.dot(i, b, i)))
        .mean();
  }
}
