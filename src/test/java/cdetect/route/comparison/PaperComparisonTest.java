package cdetect.route.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Grid;
import cdetect.imaging.OpenCv;
import cdetect.model.Resolution;
import cdetect.network.FeatureCache;
import cdetect.route.spatial.Overlay;
import cdetect.storage.DiskCache;
import cdetect.testing.Scenes;
import cdetect.work.Workers;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Mat;

class PaperComparisonTest {
  private static final Resolution CELL = new Resolution(2, 1);

  @BeforeAll
  static void load() {
    OpenCv.load();
  }

  @ParameterizedTest
  @CsvSource({"EQUAL,0.5", "MAX,0.2", "LARGE,0.55556"})
  void fusionFollowsEquations5To7(Fusion fusion, double coarseWeight) {
    Grid fused =
        fusion.fuse(
            List.of(
                new Grid(new Resolution(1, 1), new float[] {0.2f}),
                new Grid(CELL, new float[] {0, 0.8f})),
            CELL);
    assertThat((double) fused.at(0)).isCloseTo(0.2 * coarseWeight, within(1e-4));
    assertThat((double) fused.at(1))
        .isCloseTo(0.2 * coarseWeight + 0.8 * (1 - coarseWeight), within(1e-4));
  }

  @Test
  void znccIgnoresExposureAndSeesANegative() {
    Mat picture = Scenes.texture(3, Scenes.SIZE);
    Mat darker = new Mat();
    Mat negative = new Mat();
    picture.convertTo(darker, -1, 0.6, 20);
    picture.convertTo(negative, -1, -1, 255);
    assertThat(meanZncc(picture, darker)).isCloseTo(0, within(0.02));
    assertThat(meanZncc(picture, negative)).isCloseTo(2, within(0.02));
  }

  private static double meanZncc(Mat reference, Mat target) {
    Pair pair =
        new Pair(Overlay.asIs(reference, target), new FeatureCache(DiskCache.NONE), new Workers(1));
    return new ZnccMeasure().between(pair, new Resolution(20, 11)).mean();
  }
}
