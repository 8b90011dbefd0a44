package cdetect.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Programs that some tests need, and that {@code .ci/run} installs. */
public final class Programs {
  private Programs() {}

  public static Optional<Path> find(String name) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /**
   * Runs ffmpeg in a folder, with arguments that are separated by spaces. Skips the test if there
   * is none.
   */
  public static void ffmpeg(Path folder, String arguments)
      throws IOException, InterruptedException {
    assumeTrue(find("ffmpeg").isPresent(), "needs the ffmpeg program");
    Process process =
        new ProcessBuilder(("ffmpeg -v error -nostdin -y " + arguments).split(" "))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
