package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.evaluation.Truth;
import cdetect.model.Box;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Uninspected;
import cdetect.model.Verdict;
import cdetect.storage.Json;
import cdetect.testing.Cli;
import cdetect.testing.Programs;
import cdetect.testing.Scenes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Mat;

/** Damaged input is inspected as far as it goes, is never clear, and exits 3. */
class DamageTest {
  @TempDir Path temp;

  private Path film(String name, String arguments) throws Exception {
    Scenes.still(temp.resolve("wall.png"), Scenes.texture(1, new Resolution(320, 192)));
    Programs.ffmpeg(
        temp,
        "-loop 1 -framerate 10 -t 6 -i wall.png -vf noise=alls=4:allf=t -pix_fmt yuv420p -g 10 "
            + arguments
            + " "
            + name);
    return temp.resolve(name);
  }

  private Uninspected damageFoundBy(Object... command) {
    Cli.run(List.of(command), "--out", temp.resolve("out"), "--overwrite", "--fail-on-change")
        .expectFailure(3, "damaged");
    Report report = Cli.report(temp.resolve("out"));
    assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(report.coverage().target()).isGreaterThan(0.3);
    return report.uninspected().stream()
        .filter(gap -> gap.reason() == Uninspected.Reason.DAMAGED)
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "a.mp4,-movflags +faststart,6",
    "a.mkv,-c:v libx264,6",
    "a.avi,-c:v mjpeg,6",
    "a.flv,-c:v libx264,5.5",
    "fragments.mp4,-movflags frag_keyframe+empty_moov,3",
    "a.ts,-c:v libx264,3"
  })
  void aTruncatedFileSaysWhatIsMissing(String name, String arguments, double knownToLastUntil)
      throws Exception {
    Path file = film(name, arguments);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) (Files.size(file) * 0.6)));
    Uninspected lost = damageFoundBy("background", "--input", file);
    assertThat(lost.start()).isBetween(2.5, 4.0);
    assertThat(lost.end()).isGreaterThan(knownToLastUntil - 0.2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.mp4", "a.mkv", "a.ts", "a.avi", "a.flv"})
  void decodingGoesOnAfterDamagedPackets(String name) throws Exception {
    Path whole = Files.move(film(name, "-c:v libx264"), temp.resolve("whole-" + name));
    byte[] bytes = Files.readAllBytes(whole);
    Arrays.fill(bytes, (int) (bytes.length * 0.4), (int) (bytes.length * 0.55), (byte) 0);
    Path file = Files.write(temp.resolve(name), bytes);
    for (Uninspected lost :
        List.of(
            damageFoundBy("background", "--input", file),
            damageFoundBy(
                "run", "--ref", whole, "--target", file, "--method", "zncc", "--no-cache"))) {
      assertThat(lost.start()).isBetween(1.0, 3.0);
      assertThat(lost.end()).isLessThan(5.1);
    }
  }

  @Test
  void anUnreadableImageKeepsItsPlaceInAFolder() throws IOException {
    Mat wall = Scenes.texture(1, new Resolution(160, 96));
    IntStream.range(0, 10)
        .forEach(i -> {
          Mat lit = new Mat();
          wall.convertTo(lit, -1, 1, i % 2);
          Scenes.still(temp.resolve("folder/" + i + ".png"), lit);
        });
    Files.writeString(temp.resolve("folder/4.png"), "");
    assertThat(damageFoundBy("background", "--input", temp.resolve("folder"), "--fps", "1"))
        .isEqualTo(
            new Uninspected(Uninspected.Role.TARGET, 4, 5, Uninspected.Reason.DAMAGED, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "640,1,0|is for a 640x270 video",
        "480,2,0|is for 2 frames",
        "480,1,480|lies outside"
      })
  void truthThatDoesNotFitNamesTheMismatch(String widthFramesAndLeft, String message) {
    int[] n = Arrays.stream(widthFramesAndLeft.split(",")).mapToInt(Integer::parseInt).toArray();
    Path still = Scenes.still(temp.resolve("a.png"), Scenes.texture(1, Scenes.SIZE));
    Json.write(
        temp.resolve("truth.json"),
        new Truth(
            null,
            null,
            n[0],
            270,
            1,
            n[1],
            null,
            List.of(new Truth.Change("bag", List.of(new Box(0, n[2], 0, 9, 9))))));
    Cli.run(
            "run",
            "--ref",
            still,
            "--target",
            still,
            "--truth",
            temp.resolve("truth.json"),
            "--method",
            "zncc",
            "--out",
            temp.resolve("out"))
        .expectFailure(3, message);
  }
}
