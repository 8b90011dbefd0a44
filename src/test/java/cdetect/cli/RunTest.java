package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Uninspected;
import cdetect.model.Verdict;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import cdetect.video.Video;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** The default preset, end to end, on generated scenes of known geometry. */
class RunTest {
  private static final int FRAMES = 50;
  private static final double METRES_PER_FRAME = 0.06;
  private static final int FRAME_TOLERANCE = 1;
  private static final Scenes HALL = new Scenes(1);

  @TempDir Path temp;

  private Path film(String name, int frames, IntFunction<Mat> frame) {
    return Scenes.video(temp.resolve(name + ".mp4"), frames, frame);
  }

  private static double along(double frame) {
    return 2 + frame * METRES_PER_FRAME;
  }

  private Path reference(Scenes.Looking looking) {
    return film("ref", FRAMES, i -> HALL.view(looking, along(i), 0));
  }

  private Report run(int exit, Path reference, Path target, Object... more) {
    Cli.run(
            "run",
            "--ref",
            reference,
            "--target",
            target,
            "--out",
            temp.resolve("out"),
            "--overwrite",
            "--no-cache",
            List.of(more))
        .expect(exit);
    return Cli.report(temp.resolve("out"));
  }

  private static void assertFollows(Report report, IntToDoubleFunction truth, int tolerance) {
    assertThat(report.frames())
        .allSatisfy(frame ->
            assertThat((double) frame.reference())
                .as("frame %d", frame.target())
                .isCloseTo(truth.applyAsDouble(frame.target()), within(tolerance + 0.5)));
  }

  @ParameterizedTest
  @EnumSource
  void alignsAndFindsAnObjectWhereverTheCameraLooks(Scenes.Looking looking) {
    Scenes changed =
        new Scenes(1)
            .withObjectAt(
                looking == Scenes.Looking.AHEAD ? 6 : 3.4, looking == Scenes.Looking.DOWN);
    IntToDoubleFunction truth = i -> 3 + 1.2 * i + 2 * Math.sin(i / 8.0);
    Report report =
        run(
            10,
            reference(looking),
            film("target", 36, i -> changed.view(looking, along(truth.applyAsDouble(i)), 0.08)),
            "--fail-on-change");
    assertFollows(report, truth, FRAME_TOLERANCE);
    assertThat(report.events()).hasSize(1).noneMatch(event -> event.kind() == Event.Kind.REMOVED);
  }

  @Test
  void survivesALateStartAStopAndReversing() {
    IntToDoubleFunction truth = i -> i < 20 ? 20 + i : i < 35 ? 40 : 75 - i;
    Report report =
        run(
            11,
            reference(Scenes.Looking.AHEAD),
            film(
                "target",
                51,
                i -> HALL.view(Scenes.Looking.AHEAD, along(truth.applyAsDouble(i)), -0.1)),
            "--fail-on-change");
    assertFollows(report, truth, 2 * FRAME_TOLERANCE);
    assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(report.uninspected())
        .filteredOn(gap -> gap.share() == null)
        .extracting(Uninspected::reason)
        .containsOnly(Uninspected.Reason.NOT_VISITED);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 2})
  void aDarkerHalfSizeCopyAtAnotherSpeedIsClear(double speed) {
    Path copy =
        film(
            "copy",
            (int) (FRAMES / speed),
            i -> {
              Mat frame =
                  Pictures.resized(
                      HALL.view(Scenes.Looking.AHEAD, along(i * speed), 0),
                      new Resolution(240, 136));
              frame.convertTo(frame, -1, 0.6);
              return frame;
            });
    Report report = run(0, reference(Scenes.Looking.AHEAD), copy);
    assertThat(report.events()).isEmpty();
    assertFollows(report, i -> i * speed, 2 * FRAME_TOLERANCE);
  }

  private static Mat fromTheVehicle(Mat view, int second) {
    Imgproc.ellipse(
        view,
        new Point(240, 290),
        new Size(170, 70),
        0,
        0,
        360,
        new Scalar(30, 130, 220),
        Imgproc.FILLED);
    Imgproc.putText(
        view,
        "12:00:" + second,
        new Point(8, 22),
        Imgproc.FONT_HERSHEY_SIMPLEX,
        0.55,
        Scalar.all(255),
        2);
    return view;
  }

  @Test
  void aClockAndAPieceOfTheVehicleAreNoChange() {
    Path reference =
        film(
            "ref",
            FRAMES,
            i -> fromTheVehicle(HALL.view(Scenes.Looking.AHEAD, along(i), 0), 10 + i / 10));
    Report report =
        run(
            0,
            reference,
            film(
                "target",
                FRAMES,
                i -> fromTheVehicle(HALL.view(Scenes.Looking.AHEAD, along(i), 0.15), 47 + i / 10)));
    assertFollows(report, i -> i, FRAME_TOLERANCE);
    assertThat(report.verdict()).isEqualTo(Verdict.CLEAR);
  }

  @Test
  void aTargetOfAnotherShapeAndRateIsAligned() {
    Path crop = temp.resolve("crop");
    IntStream.range(0, 25)
        .forEach(i ->
            Scenes.still(
                crop.resolve(i + ".png"),
                HALL.view(Scenes.Looking.AHEAD, along(2 * i), 0).colRange(60, 420)));
    Report report = run(0, reference(Scenes.Looking.AHEAD), crop, "--fps", "5");
    assertFollows(report, i -> 2 * i, 2 * FRAME_TOLERANCE);
    assertThat(report.events()).isEmpty();
  }

  @Test
  void aDetourIsOffRouteAndAlignmentRecovers() {
    Scenes elsewhere = new Scenes(2);
    Path target =
        film(
            "target",
            90,
            i ->
                (i >= 25 && i < 65 ? elsewhere : HALL)
                    .view(Scenes.Looking.SIDEWAYS, along(i < 65 ? i : i - 40), 0));
    Report report = run(0, reference(Scenes.Looking.SIDEWAYS), target);
    assertThat(report.frames())
        .allSatisfy(frame ->
            assertThat(frame.reference() == null)
                .as("frame %d", frame.target())
                .isEqualTo(frame.target() >= 25 && frame.target() < 65));
    assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(report.uninspected())
        .extracting(Uninspected::reason)
        .contains(Uninspected.Reason.OFF_ROUTE);
  }

  @Test
  void unrelatedVideosAreNeverClear() {
    Scenes elsewhere = new Scenes(2);
    Report report =
        run(
            3,
            reference(Scenes.Looking.AHEAD),
            film("target", 30, i -> elsewhere.view(Scenes.Looking.AHEAD, along(i), 0)));
    assertThat(report.problems()).singleElement().asString().contains("nothing in common");
    assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCoveredLensOrAFrozenPictureIsUninspected(boolean covered) {
    Path target =
        film(
            "target",
            FRAMES,
            i ->
                i < 15 || i >= 40
                    ? HALL.view(Scenes.Looking.AHEAD, along(i), 0)
                    : covered
                        ? new Mat(Pictures.size(Scenes.SIZE), CvType.CV_8UC3, Scalar.all(9))
                        : HALL.view(Scenes.Looking.AHEAD, along(14), 0));
    Report report = run(0, reference(Scenes.Looking.AHEAD), target);
    assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(report.uninspected())
        .anyMatch(gap ->
            gap.reason() == (covered ? Uninspected.Reason.OBSCURED : Uninspected.Reason.FROZEN)
                && gap.start() < 2.5
                && gap.end() > 3.5);
  }

  @Test
  void stillsGiveEventsThatCanBeIgnored() {
    Mat picture = HALL.view(Scenes.Looking.SIDEWAYS, 3, 0);
    Path before = Scenes.still(temp.resolve("before.png"), picture);
    Scenes.drawObject(picture, new Rect(300, 100, 80, 90));
    Path after = Scenes.still(temp.resolve("after.png"), picture);
    Event added = run(0, before, after).events().get(0);
    assertThat(added.kind()).isEqualTo(Event.Kind.ADDED);
    assertThat(added.boxes().get(0).overlap(new Box(0, 300, 100, 80, 90))).isGreaterThan(0.5);
    assertThat(run(0, after, before).events())
        .extracting(Event::kind)
        .containsExactly(Event.Kind.REMOVED);
    assertThat(run(0, before, after, "--network", "dinov2").events()).hasSize(1);
    assertThat(run(0, before, after, "--confirm", "none").events()).hasSize(1);
    assertThat(
            run(0, before, after, "--preset", "paper", "--network", "vgg16", "--scales", "512x288")
                .events())
        .hasSize(1);
    assertThat(run(0, before, after, "--ignore", "290,90,100,110").verdict())
        .isEqualTo(Verdict.CLEAR);
    assertThat(run(0, before, after, "--threshold", added.score()).verdict())
        .isEqualTo(Verdict.CLEAR);
  }

  @Test
  void theReviewVideoFollowsKeyFramesThatWereMoved() {
    Path out = temp.resolve("out");
    Cli.run(
            "run",
            "--ref",
            "sample-data/ref.mp4",
            "--target",
            "sample-data/target.mp4",
            "--method",
            "zncc",
            "--confirm",
            "none",
            "--write-video",
            "--no-cache",
            "--out",
            out)
        .expect(0);
    assertThat(Cli.report(out).frames()).as("fewer than two a second").hasSizeLessThan(22);
    assertThat(Video.open(out.resolve("review.mp4"), 1).scan().span().length())
        .isCloseTo(11, within(0.3));
  }
}
