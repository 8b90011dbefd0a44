package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Report;
import cdetect.storage.Disk;
import cdetect.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What version 0.1.0 wrote still serves. */
class ReleasedResultsTest {
  static final Path RELEASED = Path.of("src/test/resources/release-0.1.0");

  @TempDir Path temp;

  @Test
  void aReportRepeatsItsRun() {
    Cli.run(
            "run",
            "--config",
            RELEASED.resolve("run/report.json"),
            "--out",
            temp,
            "--end",
            "2",
            "--ref-end",
            "3")
        .expect(0);
    Report report = Cli.report(temp);
    assertThat(report.settings())
        .containsAllEntriesOf(Cli.report(RELEASED.resolve("run")).settings());
    assertThat(report.events()).hasSize(1);
  }

  @Test
  void aResultIsAPreviousOneAndItsChangesCanBeAccepted() {
    Path old = RELEASED.resolve("run");
    Cli.run(
            "run",
            "--config",
            old.resolve("report.json"),
            "--previous",
            old,
            "--start",
            "1.5",
            "--end",
            "3",
            "--out",
            temp.resolve("out"))
        .expect(0);
    Report report = Cli.report(temp.resolve("out"));
    assertThat(report.findings()).isEqualTo("0 new changes, 1 known, 1 not checked");
    assertThat(report.events().getFirst().firstSeen()).isNull();
    Cli.run("accept", old, 1, 2, "--to", temp.resolve("accepted")).expect(0);
    assertThat(Disk.list(temp.resolve("accepted"))).hasSize(4);
  }

  @Test
  void aSummaryIsABaseline() {
    List<Object> command =
        List.of(
            "evaluate",
            "sample-data/hall",
            "--out",
            temp,
            "--baseline",
            RELEASED.resolve("summary.json"));
    Cli.run(command, "--tolerance", "0.05").expect(0);
    Cli.run(command, "--threshold", "1").expect(12);
  }

  @Test
  void aHalfDoneBatchIsResumedAndItsResultKept() throws IOException {
    Path out = temp.resolve("out");
    PathUtils.copyDirectory(RELEASED.resolve("batch"), out);
    String row = ",," + Path.of("sample-data/hall/input.mp4").toAbsolutePath() + ",background\n";
    Path list =
        Files.writeString(
            temp.resolve("jobs.csv"), "name,ref,target,mode\nfirst" + row + "second" + row);
    Cli.run("batch", list, "--out", out, "--masks", "none").expect(0);
    JsonNode rows = Cli.json(out.resolve("index.json")).get("rows");
    assertThat(rows.findValuesAsString("status")).containsExactly("done", "done");
    assertThat(out.resolve(rows.at("/0/earlier/0/folder").asString()).resolve("report.json"))
        .hasSameBinaryContentAs(RELEASED.resolve("batch/first/report.json"));
  }
}
