package cdetect.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Pictures;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.storage.Disk;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import cdetect.testing.Schemas;
import cdetect.video.Video;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;

/** What a site's operator gives and gets. */
class OperatorTest {
  private static final Scenes HALL = new Scenes(1);
  private static final Rect SIGN = new Rect(300, 100, 80, 90);

  @TempDir Path temp;

  private static Mat view(double along, Rect... signs) {
    Mat picture = HALL.view(Scenes.Looking.SIDEWAYS, along, 0);
    Arrays.stream(signs).forEach(sign -> Scenes.drawObject(picture, sign));
    return picture;
  }

  private Report background(Object... more) {
    Cli.run(
            "background",
            "--input",
            temp.resolve("card"),
            "--out",
            temp.resolve("out"),
            "--overwrite",
            List.of(more))
        .expect(0);
    Schemas.assertValid("report", temp.resolve("out/report.json"));
    return Cli.report(temp.resolve("out"));
  }

  @Test
  void anEventAcrossTwoFilesIsOneAndHasItsFileClockPictureAndClip() {
    for (int part = 0; part < 3; part++) {
      int first = 30 * part;
      Scenes.video(
          Disk.createFolder(temp.resolve("card")).resolve(part + ".mp4"),
          30,
          i ->
              first + i >= 50 && first + i < 70
                  ? view(3, new Rect(8 * (first + i - 45), 100, 60, 60))
                  : view(3));
    }
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of("Europe/Amsterdam")));
    try {
      Report report =
          background("--recorded-at", "2027-03-28T01:59:58", "--clips", "--min-area", "0.01");
      assertThat(report.events()).hasSize(1);
      Event event = report.events().getFirst();
      assertThat(event.source()).isEqualTo(new Event.Source("1.mp4", 2));
      assertThat(event.clock()).hasToString("2027-03-28T03:00:03+02:00");
      assertThat(report.incidents().getFirst().clock()).isEqualTo(event.clock());
      assertThat(temp.resolve("out").resolve(event.picture())).isNotEmptyFile();
      assertThat(Video.open(temp.resolve("out").resolve(event.clip()), 0).scan().span().length())
          .isCloseTo(3.9, within(0.3));
      Cli.run("background", "--input", temp, "--recorded-at", "2027-10-31T02:30")
          .expectFailure(2, "2027-10-31T02:30", "offset");
      Cli.run("background", "--input", temp, "--recorded-at", "4/1/2027")
          .expectFailure(2, "4/1/2027");
    } finally {
      TimeZone.setDefault(usual);
    }
    Report above = background("--only", "0,0,480,90");
    assertThat(above.verdict()).isEqualTo(Verdict.CLEAR);
    assertThat(above.target().recordedAt()).isNull();
    assertThat(temp.resolve("out/events")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"white", "black"})
  void aDatasetOfPairsScoresAsACountOfItsPixelsDoes(String colour) {
    Scenes.still(temp.resolve("data/t0/a.png"), view(3));
    Scenes.still(temp.resolve("data/t1/a.png"), view(3, SIGN));
    Mat truth = Pictures.filled(Scenes.SIZE, colour.equals("white") ? 0 : 255);
    truth.submat(SIGN).setTo(Scalar.all(colour.equals("white") ? 255 : 0));
    Scenes.still(temp.resolve("data/mask/a.png"), truth);
    Cli.run(
            "evaluate",
            temp.resolve("data"),
            "--out",
            temp.resolve("out"),
            "--mask-changed",
            colour,
            "--no-cache")
        .expect(0);

    Mat found = Pictures.read(temp.resolve("out/a/masks/000000.png"), 0);
    Core.compare(found, Scalar.all(255), found, Core.CMP_EQ);
    double f1 =
        2.0 * Core.countNonZero(found.submat(SIGN)) / (Core.countNonZero(found) + SIGN.area());
    assertThat(Cli.json(temp.resolve("out/summary.json")).at("/overall/f1").asDouble())
        .isGreaterThan(0.6)
        .isCloseTo(f1, within(1e-4));
    Schemas.assertValid("metrics", temp.resolve("out/a/metrics.json"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theTutorialAlertsOnlyForWhatIsNew() throws Exception {
    Path bin = Disk.createFolder(temp.resolve("bin"));
    Map.of(
            "cdetect",
            "exec '%s/bin/java' --enable-native-access=ALL-UNNAMED -cp '%s' cdetect.cli.Main \"$@\""
                .formatted(System.getProperty("java.home"), System.getProperty("java.class.path")),
            "send",
            "cat >> alerts.txt")
        .forEach((name, command) -> {
          Disk.writeAtomically(bin.resolve(name), "#!/bin/sh\n" + command + "\n");
          assertThat(bin.resolve(name).toFile().setExecutable(true)).isTrue();
        });
    Scenes.video(temp.resolve("reference.mp4"), 5, _ -> view(3));
    Scenes.video(temp.resolve("tonight.mp4"), 5, _ -> view(3, SIGN));
    Scenes.video(temp.resolve("later.mp4"), 5, _ -> view(3, SIGN, new Rect(60, 60, 80, 90)));
    String tutorial =
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(Files.readString(Path.of("docs/first-week.md")))
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining());
    String script =
        "PATH=$PWD/bin:$PATH\n"
            + tutorial
            + "./nightly.sh; test ! -e alerts.txt; mv later.mp4 tonight.mp4; ./nightly.sh";
    Process shell =
        new ProcessBuilder("sh", "-ec", script)
            .directory(temp.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.waitFor()).as(output).isZero();
    assertThat(Files.readString(temp.resolve("alerts.txt")))
        .startsWith("Something is new.")
        .contains(",new,", ",accepted,", "Entrance", "east/events/1.jpg");
  }

  @Test
  void coordinatesGiveAMapFile() throws IOException {
    Path places =
        Files.writeString(
            temp.resolve("places.csv"), "time,name,lat,lon\n0,=Gate,-33.856784,151.215297\n");
    Path before = Scenes.still(temp.resolve("a.png"), view(3));
    Path after = Scenes.still(temp.resolve("b.png"), view(3, SIGN));
    Cli.run(
            "run",
            "--ref",
            before,
            "--target",
            after,
            "--places",
            places,
            "--out",
            temp.resolve("out"),
            "--no-cache")
        .expect(0);
    assertThat(Cli.json(temp.resolve("out/events.geojson")).at("/features/0/geometry/coordinates"))
        .hasToString("[151.215297,-33.856784]");
    assertThat(Files.readString(temp.resolve("out/events.csv"))).contains("'=Gate", ",-33.856784,");
  }
}
