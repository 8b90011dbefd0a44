package cdetect.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cdetect.cli.Main;
import cdetect.model.Report;
import cdetect.storage.Json;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One command line, run in this process as a user would run it. */
public record Cli(int exit, String out, String err) {
  public static Cli run(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            Arrays.stream(arguments)
                .flatMap(part -> part instanceof List<?> list ? list.stream() : Stream.of(part))
                .map(Object::toString)
                .toArray(String[]::new));
    return new Cli(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  public Cli expect(int code) {
    assertThat(exit).as(err).isEqualTo(code);
    return this;
  }

  /** Checks that the command failed with one line that has all these words. */
  public void expectFailure(int code, String... words) {
    assertThat(expect(code).err().lines()).singleElement().asString().contains(words);
  }

  public static Report report(Path folder) {
    return Json.read(folder.resolve("report.json"), Report.class);
  }

  public static JsonNode json(Path file) {
    return Json.read(file, JsonNode.class);
  }
}
