package cdetect.route.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Pictures;
import cdetect.testing.Scenes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.imgproc.Imgproc;

class RegistrarTest {
  static Stream<Registrar> registrars() {
    return Stream.of(new PlainHomography(Ignored.NOTHING), new GuardedWarp(Ignored.NOTHING));
  }

  @ParameterizedTest
  @MethodSource("registrars")
  void recoversAKnownHomographyToWithinAPixel(Registrar registrar) {
    Mat reference = Scenes.texture(1, Scenes.SIZE);
    Mat target = new Mat();
    Homography known =
        new Homography(new double[] {1.04, 0.05, 12, -0.04, 1.02, 6, 6e-5, -4e-5, 1});
    Imgproc.warpPerspective(
        reference,
        target,
        known.toMat(),
        reference.size(),
        Imgproc.INTER_LINEAR,
        Core.BORDER_REFLECT);
    try (Overlay overlay = registrar.register(reference, target)) {
      for (Rect patch :
          List.of(
              new Rect(50, 30, 96, 96),
              new Rect(350, 20, 96, 96),
              new Rect(60, 160, 96, 96),
              new Rect(350, 140, 96, 96))) {
        Point shift =
            Imgproc.phaseCorrelate(
                floats(overlay.reference().submat(patch)), floats(target.submat(patch)));
        assertThat(Math.hypot(shift.x, shift.y)).isLessThan(1);
      }
      assertThat(overlay.confidence()).isGreaterThan(0.8);
      assertThat(overlay.valid().get(130, 4)[0]).as("left of what the reference shows").isZero();
    }
  }

  @ParameterizedTest
  @MethodSource("registrars")
  void hasNoConfidenceInUnrelatedPictures(Registrar registrar) {
    try (Overlay overlay =
        registrar.register(Scenes.texture(1, Scenes.SIZE), Scenes.texture(2, Scenes.SIZE))) {
      assertThat(overlay.confidence()).isLessThan(0.1);
    }
  }

  private static Mat floats(Mat picture) {
    return Grid.of(Pictures.grey(picture), 1).toMat();
  }
}
