package cdetect.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Resolution;
import cdetect.storage.Disk;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Mat;
import org.opencv.core.Rect;

class BatchTest {
  @TempDir Path temp;

  @BeforeEach
  void film() {
    film("still.mp4", false);
    film("busy, 2.mp4", true);
  }

  private void film(String name, boolean busy) {
    Scenes.video(
        temp.resolve(name),
        30,
        i -> {
          Mat picture = Scenes.texture(1, new Resolution(160, 120));
          if (busy) {
            Scenes.drawObject(picture, new Rect(5 * i, 40, 20, 30));
          }
          return picture;
        });
  }

  private Cli batch(String csv, Object... more) {
    Disk.write(temp.resolve("jobs.csv"), csv.getBytes(UTF_8));
    return Cli.run("batch", temp.resolve("jobs.csv"), "--out", temp.resolve("out"), List.of(more));
  }

  private static String rows(String... targets) {
    return "name,ref,target,mode\n"
        + IntStream.range(0, targets.length)
            .mapToObj(i -> "row" + i + ",,\"" + targets[i] + "\",background\n")
            .collect(Collectors.joining());
  }

  private List<String> index(String field) {
    return Cli.json(temp.resolve("out/index.json"))
        .get("rows")
        .valueStream()
        .map(row -> row.path(field).asString())
        .toList();
  }

  @Test
  void oneBadFileFailsOnlyItsRowAndHidesNoChange() {
    batch(rows("still.mp4", "gone.mp4", "busy, 2.mp4"), "--fail-on-change").expect(10);
    assertThat(index("status")).containsExactly("done", "failed", "done");
    assertThat(index("verdict")).containsExactly("clear", "", "changed");
    batch(rows("still.mp4", "gone.mp4", "busy, 2.mp4")).expectFailure(3, "row1", "gone.mp4");
  }

  @Test
  void onlyWhatFailedOrChangedIsRedone() {
    String list = rows("still.mp4", "late.mp4", "busy, 2.mp4");
    batch(list).expect(3);
    film("late.mp4", false);
    film("still.mp4", true);
    assertThat(batch(list).expect(0).err().lines()).containsExactly("[1/2] row0", "[2/2] row1");
    assertThat(index("verdict")).containsExactly("changed", "clear", "changed");
    assertThat(batch(list).expect(0).err()).isEmpty();
    assertThat(batch(list, "--threshold", "0.6").expect(0).err().lines()).hasSize(3);
  }

  @Test
  void shardsShareAFolder() {
    String list = rows("still.mp4", "still.mp4", "still.mp4");
    batch(list, "--shard", "1/2").expect(0);
    assertThat(index("status")).containsExactly("pending", "done", "pending");
    batch(list, "--shard", "0/2").expect(0);
    assertThat(index("status")).containsOnly("done");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFName;Ref;Target;Mode\r\na;;busy, 2.mp4;Background\r\n;;;\r\n",
        "Tonight\n\nmode\ttarget\tname\nbackground\t busy, 2.mp4 \ta",
        "sep=,\n\"name\", \"target\", \"mode\"\na, \"busy, 2.mp4\", background,"
      })
  void aListReadsTheSameHoweverItWasSaved(String csv) {
    batch(csv).expect(0);
    assertThat(index("verdict")).containsExactly("changed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ROW0", "../up", "/root", "..", "index.json", ""})
  void anUnfitNameIsRefusedBeforeAnythingRuns(String name) {
    batch(rows("still.mp4") + name + ",,still.mp4,background\n").expectFailure(2, "row 3");
    assertThat(temp.resolve("out")).doesNotExist();
  }

  @Test
  void aNameStaysTextInTheIndex() throws IOException {
    batch("name,target,mode\n=1+1,still.mp4,background\n").expect(0);
    assertThat(Files.readAllLines(temp.resolve("out/index.csv")).get(1)).contains("'=1+1");
  }

  @Test
  void anOptionGoesToTheRowsOfItsModeAndMustFindOne() {
    batch(rows("still.mp4"), "--network", "vgg16").expectFailure(2, "--network", "no effect");
    batch(
            rows("still.mp4") + "pair,still.mp4,still.mp4\n",
            "--method",
            "mog2",
            "--confirm",
            "none",
            "--no-cache")
        .expect(0);
    assertThat(Cli.report(temp.resolve("out/row0")).settings()).containsEntry("method", "mog2");
    assertThat(Cli.report(temp.resolve("out/pair")).settings())
        .containsEntry("method", "vgg")
        .containsEntry("confirm", "none");
  }

  @Test
  void theCommandLineWinsOverARowsFileAndThatOverTheSharedOne() throws IOException {
    Files.writeString(temp.resolve("own.toml"), "threshold = 0.3\nmin-area = 0.02\n");
    Files.writeString(temp.resolve("shared.toml"), "min-area = 0.5\nmasks = \"none\"\n");
    batch(
            "name,target,mode,config\na,still.mp4,background,own.toml\n",
            "--config",
            temp.resolve("shared.toml"),
            "--threshold",
            "0.7")
        .expect(0);
    assertThat(Cli.report(temp.resolve("out/a")).settings())
        .containsEntry("threshold", 0.7)
        .containsEntry("min-area", 0.02)
        .containsEntry("masks", "none");
  }
}
