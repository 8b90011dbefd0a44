package cdetect.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Resolution;
import cdetect.model.Verdict;
import cdetect.report.ResultFolder;
import cdetect.storage.Checksums;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** No result or input is lost, and no result is shown once it is out of date. */
class KeptResultsTest {
  private static final Resolution SIZE = new Resolution(160, 120);

  @TempDir Path temp;
  private Path out;

  @BeforeEach
  void filmAndList() throws IOException {
    out = temp.resolve("out");
    film("gate.mp4", true);
    film("yard.mp4", false);
    Files.writeString(
        temp.resolve("jobs.csv"),
        "name,target,mode\ngate #1,gate.mp4,background\nyard,yard.mp4,background\n");
  }

  private Path film(String name, boolean busy) {
    return Scenes.video(
        temp.resolve(name),
        30,
        i -> {
          Mat picture = Scenes.texture(1, SIZE);
          if (busy) {
            Scenes.drawObject(picture, new Rect(5 * i, 40, 20, 30));
          }
          return picture;
        });
  }

  private Cli batch(Object... more) {
    return Cli.run("batch", temp.resolve("jobs.csv"), "--out", out, List.of(more));
  }

  private Cli watch(Object input, Object... more) {
    return Cli.run("background", "--input", input, "--out", out, "--overwrite", List.of(more));
  }

  private JsonNode row(int number) {
    return Cli.json(out.resolve("index.json")).get("rows").get(number);
  }

  private String status(int number) {
    return row(number).get("status").asString();
  }

  private Path dataset() {
    Path clip = Disk.createFolder(temp.resolve("data/yard"));
    film("data/yard/input.mp4", true);
    Scenes.still(clip.resolve("groundtruth/gt000020.png"), Scenes.texture(2, SIZE));
    return temp.resolve("data");
  }

  @Test
  void yesterdaysResultIsKeptDatedAndLinked() throws IOException {
    batch().expect(0);
    String recording = Checksums.of(List.of(temp.resolve("gate.mp4")));
    String inventory = ResultFolder.inventory(out.resolve("gate #1"));
    Files.setLastModifiedTime(
        out.resolve("gate #1/report.json"),
        FileTime.from(
            LocalDateTime.of(2024, 3, 9, 23, 10, 41).atZone(ZoneId.systemDefault()).toInstant()));
    film("gate.mp4", false);
    batch().expect(0);

    String kept = "gate #1/earlier/2024-03-09_23-10-41";
    assertThat(row(0).get("verdict").asString()).isEqualTo("clear");
    assertThat(row(0).get("earlier"))
        .singleElement()
        .satisfies(earlier -> {
          assertThat(earlier.get("folder").asString()).isEqualTo(kept);
          assertThat(earlier.get("finished").asString()).startsWith("2024-03-09T23:10:41");
          assertThat(earlier.get("targetSha256").asString()).isEqualTo(recording);
        });
    assertThat(ResultFolder.inventory(out.resolve(kept))).isEqualTo(inventory);
    assertThat(out.resolve("index.html"))
        .content(UTF_8)
        .contains(
            "./gate%20%231/earlier/2024-03-09_23-10-41/report.html", "1 earlier result, 1 changed");

    film("gate.mp4", true);
    batch().expect(0);
    batch("--overwrite").expect(0);
    assertThat(row(0).get("earlier").findValuesAsString("verdict"))
        .containsExactly("clear", "changed");
    assertThat(out.resolve("yard/earlier")).doesNotExist();
  }

  @Test
  void aResultOutlivesANightWithNoVideo() {
    batch().expect(0);
    Disk.delete(temp.resolve("gate.mp4"));
    batch().expect(3);
    assertThat(row(0).at("/earlier/0/folder").asString()).isEqualTo("gate #1");
    film("gate.mp4", false);
    batch().expect(0);
    assertThat(Cli.report(out.resolve(row(0).at("/earlier/0/folder").asString())).verdict())
        .isEqualTo(Verdict.CHANGED);
  }

  @Test
  void anotherShardsRowIsPendingOnceItsVideoOrSettingsChange() throws IOException {
    batch().expect(0);
    Files.setLastModifiedTime(temp.resolve("yard.mp4"), FileTime.fromMillis(0));
    batch("--shard", "0/2").expect(0);
    assertThat(status(1)).isEqualTo("done");
    batch("--shard", "0/2", "--threshold", "0.6").expect(0);
    assertThat(status(1)).isEqualTo("pending");
    Disk.delete(temp.resolve("yard.mp4"));
    batch("--shard", "0/2").expect(0);
    assertThat(status(1)).isEqualTo("pending");
    film("yard.mp4", true);
    batch("--shard", "0/2").expect(0);
    assertThat(status(1)).isEqualTo("pending");
    assertThat(row(1).has("verdict")).isFalse();
    batch("--shard", "1/2").expect(0);
    assertThat(List.of(status(0), status(1))).containsOnly("done");
  }

  @ParameterizedTest
  @ValueSource(strings = {"report.html", "report.json", "masks", "views", "events.csv"})
  void aRowThatLostAFileIsRedone(String name) {
    batch().expect(0);
    Disk.delete(out.resolve("gate #1").resolve(name));
    assertThat(batch().expect(0).err().lines()).containsExactly("[1/1] gate #1");
    assertThat(out.resolve("gate #1").resolve(name)).exists();
    assertThat(batch().expect(0).err()).isEmpty();
  }

  @Test
  void aRowWhoseReportWasCutShortIsRedone() throws IOException {
    batch().expect(0);
    Files.writeString(out.resolve("yard/report.json"), "{");
    assertThat(batch().expect(0).err().lines()).containsExactly("[1/1] yard");
  }

  @Test
  void aRowFromTheFirstVersionIsRedone() {
    batch().expect(0);
    Path state = out.resolve("yard/row.json");
    Json.write(
        state, Json.read(state, ObjectNode.class).put("fingerprint", "0").without("provenance"));
    Disk.delete(out.resolve(".cdetect-command"));
    assertThat(batch().expect(0).err().lines()).containsExactly("[1/1] yard");
  }

  @Test
  void aLongListEndsWithAWholeIndex() throws IOException {
    Files.writeString(temp.resolve("text.mp4"), "no video");
    Files.writeString(
        temp.resolve("jobs.csv"),
        IntStream.range(0, 201)
            .mapToObj(i -> i + ",text.mp4,background\n")
            .collect(Collectors.joining("", "name,target,mode\n", "")));
    batch().expect(3);
    assertThat(Cli.json(out.resolve("index.json")).findValuesAsString("status"))
        .hasSize(201)
        .containsOnly("failed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEvaluationLeavesABatchsIndexAlone(boolean fromTheFirstVersion) throws IOException {
    batch("--masks", "all").expect(0);
    if (fromTheFirstVersion) {
      Disk.delete(out.resolve(".cdetect-command"));
    }
    String index = Files.readString(out.resolve("index.html"));
    Path data = dataset();
    Cli.run("evaluate", data, "--out", out).expectFailure(2, "cdetect batch");
    assertThat(Cli.run("evaluate", data, "--results", out, "--out", out).expect(0).out())
        .contains("summary.html");
    assertThat(out.resolve("index.html")).content(UTF_8).isEqualTo(index);
    assertThat(batch("--masks", "all").expect(0).err()).isEmpty();
  }

  @Test
  void aBatchLeavesAnEvaluationsIndexAlone() {
    Cli.run("evaluate", dataset(), "--out", out).expect(0);
    batch().expectFailure(2, "cdetect evaluate");
    Disk.delete(out.resolve(".cdetect-command"));
    batch().expectFailure(2, "cdetect evaluate");
  }

  @Test
  void overwritingNeverDeletesAnInput() {
    Path gate = temp.resolve("gate.mp4");
    watch(gate, "--write-video", "--masks", "all").expect(0);
    String inventory = ResultFolder.inventory(out);
    watch(out.resolve("views/../review.mp4")).expectFailure(2, "review.mp4 is an input");
    watch(out.resolve("masks")).expectFailure(2, "is an input");
    watch(gate, "--ignore", out.resolve("masks/000010.png")).expectFailure(2, "000010.png");
    watch(gate, "--config", out.resolve("report.json")).expectFailure(2, "report.json");
    assertThat(ResultFolder.inventory(out)).isEqualTo(inventory);
    watch(film("out/beside.mp4", false)).expect(0);
    assertThat(out.resolve("beside.mp4")).exists();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkDoesNotHideAnInput() throws IOException {
    watch(temp.resolve("gate.mp4"), "--write-video").expect(0);
    Path review = out.resolve("review.mp4");
    watch(Files.createSymbolicLink(temp.resolve("link.mp4"), review)).expectFailure(2, "link.mp4");
    Path frames = Disk.createFolder(temp.resolve("frames"));
    Files.createSymbolicLink(frames.resolve("1.png"), Disk.list(out.resolve("masks")).getFirst());
    watch(frames).expectFailure(2, "1.png");
    assertThat(review).exists();
  }

  @Test
  void aRowNeverDeletesAnotherRowsInput() throws IOException {
    batch("--write-video").expect(0);
    Files.writeString(
        temp.resolve("jobs.csv"),
        "name,target,mode\nyard,gate.mp4,background\nagain,out/yard/review.mp4,background\n");
    assertThat(batch().expect(3).err()).contains("review.mp4 is an input");
    assertThat(List.of(status(0), status(1))).containsExactly("failed", "done");
  }

  @Test
  void aTargetThatIsTheReferenceGetsAWarning() throws IOException {
    Path reference = Scenes.still(temp.resolve("monday.png"), Scenes.texture(1, Scenes.SIZE));
    Path copy = Files.copy(reference, temp.resolve("tuesday.png"));
    List<String> quick = List.of("--method", "zncc", "--no-cache", "--quiet");
    String words = "tuesday.png is the same recording as the reference";
    assertThat(
            Cli.run(
                    "run",
                    "--ref",
                    reference,
                    "--target",
                    copy,
                    "--out",
                    temp.resolve("one"),
                    quick)
                .expect(0)
                .out())
        .contains(words);
    assertThat(Cli.report(temp.resolve("one")).warnings()).anyMatch(line -> line.contains(words));
    Files.writeString(temp.resolve("jobs.csv"), "name,ref,target\nhall,monday.png,tuesday.png\n");
    assertThat(batch(quick.toArray()).expect(0).out()).contains(words);
    assertThat(out.resolve("index.html")).content(UTF_8).contains(words);
  }

  @ParameterizedTest
  @CsvSource({"--json,4", "--quiet,4", "--help,4", "--fail-on-change,10"})
  void aSummaryThatCannotBeWrittenFails(String option, int exit) throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(
            Main.run(
                new PrintStream(closed, false, UTF_8),
                new PrintStream(err, true, UTF_8),
                "background",
                "--input",
                temp.resolve("gate.mp4").toString(),
                "--out",
                out.toString(),
                option))
        .isEqualTo(exit);
    assertThat(err.toString(UTF_8).lines())
        .containsExactly("cdetect: cannot write to standard output");
  }
}
