package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Pictures;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Uninspected;
import cdetect.model.Verdict;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** A fixed camera, end to end, on generated scenes. They run at 10 frames a second. */
class BackgroundTest {
  private static final Resolution SIZE = new Resolution(192, 144);
  private static final Mat WORLD = Scenes.texture(4, new Resolution(320, 240));

  @TempDir Path temp;
  private final Random random = new Random(1);

  private static Mat view(int x, int y) {
    return WORLD.submat(new Rect(40 + x, 40 + y, SIZE.width(), SIZE.height())).clone();
  }

  private static Mat withObject(Mat picture, int x) {
    Scenes.drawObject(picture, new Rect(x, 60, 24, 30));
    return picture;
  }

  /** An object crosses the picture in the 30 frames from {@code start}. */
  private static Mat crossed(Mat picture, int frame, int start) {
    return frame >= start && frame < start + 30
        ? withObject(picture, 5 * (frame - start))
        : picture;
  }

  private Report watch(int frames, IntFunction<Mat> frame, Object... more) {
    Cli.run(
            "background",
            "--input",
            Scenes.video(temp.resolve("in.mp4"), frames, frame),
            "--out",
            out(),
            "--overwrite",
            List.of(more))
        .expect(0);
    return Cli.report(out());
  }

  private Path out() {
    return temp.resolve("out");
  }

  private static void assertOneCrossing(Report report, double start) {
    assertThat(report.events())
        .singleElement()
        .satisfies(event -> {
          assertThat(event.start()).isCloseTo(start, within(0.3));
          assertThat(event.end()).isCloseTo(start + 2.9, within(0.3));
        });
  }

  @ParameterizedTest
  @CsvSource({
    "--preset default,0.9",
    "--preset paper,0.7",
    "--method diagonal,0.7",
    "--method mog2,0.7"
  })
  void everyMethodFindsTheSamplesTrolley(String options, double leastF) {
    Cli.run(
            "background",
            "--input",
            "sample-data/hall/input.mp4",
            "--truth",
            "sample-data/hall",
            "--out",
            out(),
            List.of(options.split(" ")),
            "--masks",
            "all",
            "--fail-on-change")
        .expect(10);
    assertThat(Cli.json(out().resolve("metrics.json")).get("f").asDouble()).isGreaterThan(leastF);
    assertThat(Disk.list(out().resolve("masks"))).hasSize(300);
  }

  @Test
  void anEventIsLoggedAndOnlyItsFramesGetMasks() throws IOException {
    Report report =
        watch(200, i -> i == 20 ? withObject(view(0, 0), 9) : crossed(view(0, 0), i, 150));
    assertOneCrossing(report, 15);
    assertThat(Files.readAllLines(out().resolve("events.jsonl")))
        .containsExactly(Json.line(report.events().get(0)));
    assertThat(Disk.list(out().resolve("masks")))
        .hasSize(30)
        .first()
        .isEqualTo(out().resolve("masks/000150.png"));
  }

  @Test
  void aShortGreyClipIsInspectedFromItsFirstFrame() {
    Report report =
        watch(
            40,
            i -> {
              Mat picture = Pictures.grey(crossed(view(0, 0), i, 0));
              Imgproc.cvtColor(picture, picture, Imgproc.COLOR_GRAY2BGR);
              return picture;
            });
    assertOneCrossing(report, 0);
    assertThat(report.coverage().target()).isEqualTo(1);
  }

  @Test
  void aStillPictureIsClearOnceThereIsEnoughOfIt() {
    assertThat(watch(60, i -> view(0, 0)).verdict()).isEqualTo(Verdict.CLEAR);
    assertThat(watch(2, i -> view(0, 0)).verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(watch(60, i -> view(0, 0), "--preset", "paper").uninspected())
        .containsExactly(
            new Uninspected(Uninspected.Role.TARGET, 0, 6, Uninspected.Reason.LEARNING, null));
  }

  @Test
  void jitterIsNoEvent() {
    assertOneCrossing(
        watch(200, i -> crossed(view(random.nextInt(9), random.nextInt(9)), i, 150)), 15);
  }

  @Test
  void ripplingWaterIsNoEvent() {
    assertOneCrossing(
        watch(
            220,
            i -> {
              Mat picture = view(0, 0);
              view(random.nextInt(4), random.nextInt(4))
                  .rowRange(70, 144)
                  .copyTo(picture.rowRange(70, 144));
              return crossed(picture, i, 170);
            }),
        17);
  }

  @Test
  void aPassingShadowIsNoEvent() {
    assertThat(
            watch(
                    200,
                    i -> {
                      Mat picture = view(0, 0);
                      Mat shaded = picture.submat(new Rect(Math.max(0, 2 * (i - 140)), 50, 50, 50));
                      shaded.convertTo(shaded, -1, i > 140 ? 0.7 : 1);
                      return picture;
                    })
                .events())
        .isEmpty();
  }

  @Test
  void lightsThatSwitchAreLearntAgain() {
    Report report =
        watch(
            260,
            i -> {
              Mat picture = crossed(view(0, 0), i, 220);
              picture.convertTo(picture, -1, i < 140 ? 1 : 0.5);
              return picture;
            },
            "--min-area",
            "0.005"); // The encoder leaves specks behind the object.
    assertOneCrossing(report, 22);
    assertThat(report.uninspected()).isEmpty();
  }

  @Test
  void anObjectThatWasThereInTrainingLeavesNoGhost() {
    assertThat(
            watch(
                    260,
                    i ->
                        i < 170
                            ? withObject(view(0, 0), 20 + 6 * Math.max(0, i - 140))
                            : view(0, 0))
                .events())
        .isNotEmpty()
        .allMatch(event -> event.end() < 18)
        .anyMatch(event -> event.kind() == Event.Kind.REMOVED);
  }

  @Test
  void anObjectThatStopsStaysOneEvent() {
    assertThat(
            watch(
                    400,
                    i -> i < 140 ? view(0, 0) : withObject(view(0, 0), Math.min(90, 5 * (i - 140))))
                .events())
        .singleElement()
        .matches(event -> event.end() > 39 && event.kind() == Event.Kind.ADDED);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 70})
  void aBumpIsReportedAndLearnt(int pixels) {
    Report report = watch(330, i -> crossed(view(i < 140 ? 0 : pixels, 0), i, 290));
    assertThat(report.events())
        .anyMatch(event -> event.boxes().get(0).area() == SIZE.area() && event.start() < 18)
        .anyMatch(event -> Math.abs(event.start() - 29) < 0.3);
    assertThat(report.uninspected())
        .extracting(Uninspected::reason)
        .containsExactly(Uninspected.Reason.OBSCURED, Uninspected.Reason.TURNED);
    assertThat(report.uninspected().getLast().end()).isEqualTo(33);
  }

  @Test
  void aCoverIsAnEventAndUninspected() {
    Report report =
        watch(
            200,
            i ->
                i >= 150 && i < 170
                    ? new Mat(Pictures.size(SIZE), CvType.CV_8UC3, Scalar.all(60))
                    : view(0, 0));
    assertThat(report.events()).hasSize(1);
    assertThat(report.uninspected())
        .containsExactly(
            new Uninspected(Uninspected.Role.TARGET, 15, 17, Uninspected.Reason.OBSCURED, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {"--ignore 0,50,192,50", "--min-area 0.1", "--min-duration 5"})
  void anEventCanBeRuledOut(String option, String value) {
    assertThat(watch(80, i -> crossed(view(0, 0), i, 30), option, value).verdict())
        .isEqualTo(Verdict.CLEAR);
  }

  @Test
  void aPhotographIsRefusedAsAMask() {
    Path painted = Scenes.still(temp.resolve("painted.png"), view(0, 0));
    Cli.run(
            "background",
            "--input",
            "sample-data/hall/input.mp4",
            "--ignore",
            painted,
            "--out",
            out())
        .expectFailure(2, "painted.png", "10%");
  }

  @Test
  void aRegionOfAnotherSizeIsPassedOver() throws IOException {
    Path truth = temp.resolve("truth");
    Scenes.still(truth.resolve("groundtruth/gt000001.png"), Pictures.filled(SIZE, 255));
    Files.write(
        truth.resolve("ROI.bmp"),
        Pictures.encode(Pictures.filled(new Resolution(9, 9), 0), ".bmp"));
    watch(5, _ -> view(0, 0), "--truth", truth);
    assertThat(Cli.json(out().resolve("metrics.json")).get("recall").asDouble()).isZero();
  }

  @Test
  void thePaperCanDrawItsThresholds() {
    watch(155, i -> view(0, 0), "--preset", "paper", "--threshold-map", "--morphology");
    assertThat(Pictures.resolution(Pictures.read(out().resolve("thresholds.png"), 0)))
        .isEqualTo(SIZE);
    Cli.run("background", "--input", temp.resolve("in.mp4"), "--morphology")
        .expectFailure(2, "no effect");
  }
}
