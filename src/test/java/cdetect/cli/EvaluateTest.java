package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.evaluation.Truth;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Resolution;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import cdetect.testing.Schemas;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import tools.jackson.databind.JsonNode;

class EvaluateTest {
  private static final String BASELINE = "sample-data/baseline.json";

  @TempDir Path temp;

  private Cli evaluate(Object data, Object... more) {
    return Cli.run("evaluate", data, "--out", temp.resolve("out"), "--no-cache", List.of(more));
  }

  private JsonNode overall() {
    return Cli.json(temp.resolve("out/summary.json")).get("overall");
  }

  /** The project's regression gate. */
  @Test
  void theSamplesKeepTheirBaselineAndTheirSchemas() {
    evaluate("sample-data", "--precision", "float32", "--baseline", BASELINE, "--tolerance", "0.05")
        .expect(0);
    Schemas.assertValid("summary", temp.resolve("out/summary.json"));
    Schemas.assertValid("truth", Path.of("sample-data/target.truth.json"));
    for (String clip : List.of("target", "hall")) {
      Schemas.assertValid("report", temp.resolve("out/" + clip + "/report.json"));
      Schemas.assertValid("metrics", temp.resolve("out/" + clip + "/metrics.json"));
    }
    Cli.run(
            "evaluate",
            "sample-data",
            "--results",
            temp.resolve("out"),
            "--out",
            temp.resolve("again"))
        .expect(0);
    Cli.json(temp.resolve("again/summary.json"))
        .get("overall")
        .forEachEntry(
            (figure, value) -> assertThat(value).as(figure).isEqualTo(overall().get(figure)));
  }

  @Test
  void aWorsenedSettingAndAMissingClipTripTheGate() {
    assertThat(
            evaluate("sample-data/hall", "--threshold", "0.95", "--baseline", BASELINE)
                .expect(12)
                .err())
        .contains("hall: recall got worse", "target: the clip is missing");
  }

  @Test
  void findingNoClipsFails() {
    evaluate(temp).expectFailure(3, "no clips");
    evaluate(temp, "--baseline", BASELINE).expectFailure(12, "no clips");
  }

  @Test
  void cdnetCategoriesAndRegionsAreRead() throws IOException {
    Path clip = temp.resolve("data/baseline/hall");
    FileUtils.copyDirectory(new File("sample-data/hall"), clip.toFile());
    Files.writeString(clip.resolve("temporalROI.txt"), "171 191\r\n");
    OpenCv.load();
    Files.write(
        clip.resolve("ROI.bmp"),
        Pictures.encode(Pictures.filled(new Resolution(320, 180), 255), ".bmp"));
    assertThat(evaluate(temp.resolve("data"), "--tables").expect(0).out())
        .contains("baseline/hall", "Table 1", "paper-morphology", "mog2");
    assertThat(overall().get("f").asDouble()).isGreaterThan(0.9);
    Files.write(
        clip.resolve("ROI.bmp"),
        Pictures.encode(Pictures.filled(new Resolution(320, 180), 0), ".bmp"));
    evaluate(temp.resolve("data")).expect(0);
    assertThat(overall()).isEmpty();
  }

  private Path filmAPair() {
    Scenes hall = new Scenes(1);
    Path data = Disk.createFolder(temp.resolve("data"));
    Scenes.video(
        data.resolve("ref-part1.mp4"),
        12,
        i -> hall.view(Scenes.Looking.SIDEWAYS, 3 + i * 0.05, 0));
    Scenes.video(
        data.resolve("day-part1.mp4"),
        12,
        i -> {
          Mat view = hall.view(Scenes.Looking.SIDEWAYS, 3 + i * 0.05, 0);
          Scenes.drawObject(view, new Rect(200, 90, 90, 90));
          return view;
        });
    return data;
  }

  @Test
  void vdaoAnnotationsAreRead() throws IOException {
    Path data = filmAPair();
    Files.write(
        data.resolve("day-part1.txt"),
        IntStream.range(0, 15)
            .mapToObj(i -> "sign " + i + (i < 12 ? " 200 90 290 180 0" : " 0 0 0 0 0"))
            .toList());
    evaluate(data).expect(0);
    assertThat(overall().get("found").asInt()).isEqualTo(1);
    assertThat(overall().get("objectDistance").asDouble()).isZero();
  }

  @Test
  void theTablesAreReproduced() throws IOException {
    Path data = filmAPair();
    Json.write(
        data.resolve("day-part1.truth.json"),
        new Truth(
            "ref-part1.mp4",
            "day-part1.mp4",
            480,
            270,
            10,
            12,
            IntStream.range(0, 12).boxed().toList(),
            List.of(
                new Truth.Change(
                    "sign",
                    IntStream.range(0, 12).mapToObj(i -> new Box(i, 200, 90, 90, 90)).toList()))));
    evaluate(
            data,
            "--tables",
            "--preset",
            "paper",
            "--network",
            "vgg16",
            "--precision",
            "auto",
            "--scales",
            "256x144,384x216",
            "--similarity",
            "0.97")
        .expect(0);
    assertThat(Files.readString(temp.resolve("out/tables.md")))
        .contains(
            "Table 2",
            "Table 3",
            "Table 4",
            "Table 5",
            "Table 6",
            "Table 7",
            "Tc 0.97",
            "| day: sign |");
    JsonNode cells = Cli.json(temp.resolve("out/day-part1/metrics.json")).get("tables");
    assertThat(cells.get("2||local atMost1").asDouble()).isGreaterThan(0.9);
    assertThat(cells.get("3||vgg16 LARGE").asDouble())
        .isCloseTo(overall().get("auc").asDouble(), within(0.01));
    assertThat(cells.get("7|sign|vgg16").asDouble()).isGreaterThan(2);
  }
}
