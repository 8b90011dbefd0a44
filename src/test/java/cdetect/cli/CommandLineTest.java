package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CommandLineTest {
  private static final Path REFERENCE = Path.of("docs/reference.md");
  private static final String HALL = "sample-data/hall/input.mp4";

  @TempDir Path temp;

  @Test
  void theCommandReferenceIsCurrent() throws IOException {
    String expected =
        "# Command reference\n\nGenerated from `--help-all` by `./mvnw test -Dtest=CommandLineTest -Dregenerate`.\n"
            + Arrays.stream(Command.values())
                .map(command ->
                    "\n## "
                        + Words.of(command)
                        + "\n\n```text\n"
                        + Cli.run(Words.of(command), "--help-all").expect(0).out().replace("\r", "")
                        + "```\n")
                .collect(Collectors.joining());
    if (System.getProperty("regenerate") != null) {
      Files.writeString(REFERENCE, expected);
    }
    assertThat(REFERENCE).hasContent(expected);
  }

  @ParameterizedTest
  @EnumSource
  void helpFitsAScreenAndHasAnExample(Command command) {
    assertThat(Cli.run(Words.of(command), "--help").expect(0).out().lines())
        .hasSizeLessThanOrEqualTo(24)
        .contains("Examples:");
  }

  @Test
  void helpIsAlsoACommand() {
    assertThat(Cli.run("help", "run").expect(0).out())
        .contains("--json", "--config")
        .isEqualTo(Cli.run("run", "--help").out());
  }

  @Test
  void versionAndCompletionKnowTheirSubjects() {
    assertThat(Cli.run("--version").expect(0).out()).contains("DJL", "OpenCV", "FFmpeg");
    assertThat(Cli.run("completion").expect(0).out())
        .contains("--fail-on-change", "bfloat16", "complete -F");
  }

  @Test
  void anUnknownKeyGetsASuggestion() throws IOException {
    Cli.run("background", "--config", Files.writeString(temp.resolve("a.toml"), "treshold = 0.3"))
        .expectFailure(2, "treshold", "did you mean 'threshold'");
  }

  @Test
  void aReportRepeatsItsRunAndTimesCountFromTheWholeVideo() throws IOException {
    Path config =
        Files.writeString(
            temp.resolve("a.toml"),
            "\uFEFFout = \"first\"\nignore = [\"0,0,10,10\"]\nstart = \"00:00:04\"\nend = 3\njson = true\n");
    assertThat(
            Cli.run("background", "--input", HALL, "--config", config, "--end", "9.5")
                .expect(0)
                .out())
        .startsWith("{");
    Cli.run(
            "background",
            "--config",
            temp.resolve("first/report.json"),
            "--out",
            temp.resolve("second"))
        .expect(0);
    Report first = Cli.report(temp.resolve("first"));
    assertThat(first.events())
        .singleElement()
        .matches(
            event -> event.start() > 6 && event.end() < 9.5 && event.boxes().get(0).frame() > 150);
    assertThat(Cli.report(temp.resolve("second")))
        .usingRecursiveComparison()
        .ignoringFields("seconds", "events.firstSeen")
        .isEqualTo(first);
  }
}
