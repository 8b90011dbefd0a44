package cdetect.route.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.events.Blob;
import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Resolution;
import cdetect.testing.Scenes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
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

  @Test
  void aComparisonLeavesTheReferenceAloneAndLeadsBackToTheTarget() {
    Scenes hall = new Scenes(1);
    Mat reference = hall.view(Scenes.Looking.SIDEWAYS, 5, 0);
    Mat target = hall.view(Scenes.Looking.SIDEWAYS, 5.2, 0.15);
    Rect object = new Rect(200, 100, 40, 60);
    Scenes.drawObject(target, object);
    try (Overlay overlay =
        new GuardedWarp(Ignored.NOTHING).registerForComparison(reference, target)) {
      overlay.leaveOut(Ignored.of(List.of("0,0,60,20"), List.of(), Scenes.SIZE));
      assertThat(Pictures.bytes(overlay.reference())).isEqualTo(Pictures.bytes(reference));
      Mat red = new Mat();
      Core.inRange(overlay.target(), new Scalar(0, 0, 200), new Scalar(35, 255, 255), red);
      Grid found = Grid.of(red, 1);
      assertThat(Imgproc.boundingRect(red).x)
          .as("the object has moved with the target")
          .isNotCloseTo(object.x, within(20));
      Box box = new Box(0, object.x, object.y, object.width, object.height);
      Grid back = overlay.projection().values(found, Scenes.SIZE);
      int[] cells = back.cells().filter(cell -> back.at(cell) > 127).toArray();
      assertThat(new Blob(Scenes.SIZE, cells, 1).box(0, Scenes.SIZE).overlap(box))
          .isGreaterThan(0.9);
      Rect carried = Imgproc.boundingRect(overlay.projection().mask(red, Scenes.SIZE));
      assertThat(new Box(0, carried.x, carried.y, carried.width, carried.height).overlap(box))
          .isGreaterThan(0.9);
    }
  }

  @Test
  void whatOnlyTheTargetShowsIsNotCompared() {
    Mat wall = Scenes.texture(1, new Resolution(560, 270));
    try (Overlay overlay =
        new GuardedWarp(Ignored.NOTHING)
            .registerForComparison(wall.colRange(0, 480).clone(), wall.colRange(80, 560).clone())) {
      assertThat(overlay.leaveOut(Ignored.NOTHING)).isCloseTo(400.0 / 480, within(0.01));
      Mat compared = overlay.projection().mask(overlay.valid(), Scenes.SIZE);
      assertThat(Core.countNonZero(compared.colRange(403, 480))).isZero();
      assertThat(Core.mean(compared.colRange(3, 397)).val[0]).isGreaterThan(250);
    }
  }

  private static Mat floats(Mat picture) {
    return Grid.of(Pictures.grey(picture), 1).toMat();
  }
}
