package cdetect.video;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cdetect.cli.Main;
import cdetect.storage.Disk;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real loader, given an FFmpeg that is edited to need what no machine has. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class FfmpegTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource({
    "GLIBC_2.35,GLIBC_9.99,needs glibc 9.99",
    "libva.so.2,libva.so.9,libva.so.9 is missing"
  })
  void anUnmetNeedIsNamed(String need, String unmet, String message) throws Exception {
    String classPath = System.getProperty("java.class.path");
    String shipped =
        Arrays.stream(classPath.split(":"))
            .filter(entry -> entry.matches(".*/ffmpeg-[^/]*-linux-x86_64.jar"))
            .findFirst()
            .orElseThrow();
    Path edited = Files.copy(Path.of(shipped), temp.resolve("ffmpeg.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(edited)) {
      for (Path file : Disk.list(jar.getPath("org/bytedeco/ffmpeg/linux-x86_64"))) {
        if (file.toString().contains("/libavutil.so")) {
          Files.writeString(
              file, Files.readString(file, ISO_8859_1).replace(need, unmet), ISO_8859_1);
        }
      }
    }
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-Duser.home=" + temp,
                "-cp",
                classPath.replace(shipped, edited.toString()),
                Main.class.getName(),
                "probe",
                "sample-data/ref.mp4")
            .redirectErrorStream(true);
    builder.environment().put("CDETECT_CACHE", temp.resolve("cache").toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(4);
    assertThat(output.lines()).singleElement().asString().contains("cannot load ffmpeg", message);
    assertThat(temp.resolve(".javacpp")).doesNotExist();
  }
}
