package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Report;
import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.model.Verdict;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import cdetect.testing.Schemas;
import cdetect.video.Mp4Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;

/** Takes seeded random parts out of a patrol. ZNCC compares, since only the coverage matters. */
class LostPartsTest {
  private static final int FRAMES = 100;
  private static final double SECONDS = (double) FRAMES / Scenes.FPS;
  private static final Scenes HALL = new Scenes(1);

  @TempDir static Path shared;
  @TempDir Path temp;

  /** The share of the scene that each takes, and how far from its ends other frames may show it. */
  enum Loss {
    CUT(1, 0.25),
    HOLE(1, 0.25),
    FREEZE(1, 0.25),
    BLANK(1, 0.25),
    ZOOM(0.25, 1.2),
    PARTLY_BLACK(0.3, 1.2);

    final double share;
    final double reach;

    Loss(double share, double reach) {
      this.share = share;
      this.reach = reach;
    }
  }

  @BeforeAll
  static void filmTheReference() {
    Scenes.video(shared.resolve("ref.mp4"), FRAMES, LostPartsTest::view);
  }

  private static Mat view(int frame) {
    return HALL.view(Scenes.Looking.SIDEWAYS, 2 + 0.08 * frame, 0);
  }

  private static Mat spoilt(Loss loss, int frame, int first, Mats mats) {
    Mat view = mats.own(view(loss == Loss.FREEZE ? first : frame));
    return switch (loss) {
      case BLANK -> view.setTo(Scalar.all(9));
      case ZOOM -> Pictures.resized(view.submat(new Rect(60, 34, 360, 202)), Scenes.SIZE);
      case PARTLY_BLACK -> {
        view.rowRange(0, 81).setTo(Scalar.all(0));
        yield view;
      }
      default -> view;
    };
  }

  private Report run(Path reference, Path target, Object... more) {
    Path out = temp.resolve("out");
    Cli.run(
            "run",
            "--ref",
            reference,
            "--target",
            target,
            "--out",
            out,
            "--no-cache",
            List.of("--method", "zncc", "--threshold", "1"),
            List.of(more))
        .expect(0);
    Schemas.assertValid("report", out.resolve("report.json"));
    return Cli.report(out);
  }

  @ParameterizedTest
  @EnumSource
  void coverageNeverExceedsWhatWasLeftAndTheLossIsListed(Loss loss) {
    Random random = new Random(31L * loss.name().hashCode());
    int length = (loss.share == 1 ? 20 : 45) + random.nextInt(15);
    int first = 15 + random.nextInt(FRAMES - 30 - length);
    Path target = temp.resolve("target.mp4");
    try (Mats mats = new Mats();
        Mp4Writer writer = new Mp4Writer(target, Scenes.SIZE, Scenes.FPS)) {
      for (int i = 0; i < FRAMES; i++) {
        boolean inside = i >= first && i < first + length;
        int shownAt = loss == Loss.CUT && i >= first ? i - length : i;
        if (!inside || (loss != Loss.CUT && loss != Loss.HOLE)) {
          writer.write(
              mats.own(inside ? spoilt(loss, i, first, mats) : view(i)),
              (double) shownAt / Scenes.FPS);
        }
      }
      writer.finish();
    }
    Report report = run(shared.resolve("ref.mp4"), target);

    Span lost =
        new Span(
            (double) first / Scenes.FPS + loss.reach,
            (double) (first + length) / Scenes.FPS - loss.reach);
    List<Uninspected> listed =
        report.uninspected().stream()
            .filter(gap -> gap.video() == Uninspected.Role.REFERENCE)
            .toList();
    assertThat(report.coverage().reference())
        .isBetween(0.3, 1.01 - loss.share * lost.length() / SECONDS)
        .isCloseTo(
            1 - listed.stream().mapToDouble(Uninspected::lostSeconds).sum() / SECONDS,
            within(1e-3));
    assertThat(lost.without(listed.stream().map(gap -> new Span(gap.start(), gap.end())).toList()))
        .allMatch(rest -> rest.length() < 0.15);
  }

  @Test
  void aSoundPatrolIsClearAndWhatIsIgnoredCostsNothing() {
    Path target =
        Scenes.video(
            temp.resolve("target.mp4"),
            80,
            i -> HALL.view(Scenes.Looking.SIDEWAYS, 2 + 0.1 * i, 0.03));
    Report report = run(shared.resolve("ref.mp4"), target, "--ignore", "0,0,480,54");
    assertThat(report.verdict()).isEqualTo(Verdict.CLEAR);
    assertThat(report.coverage().least()).isGreaterThan(0.97);
    assertThat(report.masked().ignored()).isEqualTo(0.2);
  }

  @Test
  void everyPhotographThatShowsSomethingNewIsCompared() {
    Path folder = temp.resolve("photographs");
    for (int i = 0; i < 8; i++) {
      Mat picture = view(0);
      if (i == 3) {
        Scenes.drawObject(picture, new Rect(300, 100, 50, 50));
      }
      Scenes.still(folder.resolve(i + ".png"), picture);
    }
    assertThat(run(folder.resolve("0.png"), folder).frames())
        .extracting(Report.Frame::target)
        .contains(3)
        .hasSizeLessThan(8);
  }

  @Test
  void oneKeyFrameCannotVouchForAVideo() {
    Path reference = shared.resolve("ref.mp4");
    Path target = Scenes.video(temp.resolve("target.mp4"), 60, LostPartsTest::view);
    assertThat(run(reference, target, "--similarity", "0").coverage().target()).isLessThan(0.25);
  }
}
