package cdetect.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cdetect.network.ModelFolder;
import cdetect.storage.Disk;
import cdetect.testing.Cli;
import cdetect.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher and whole processes: killed, cramped, side by side, and in a foreign locale. */
@EnabledOnOs(OS.LINUX)
class ProcessTest {
  private static final String HALL =
      Path.of("sample-data/hall/input.mp4").toAbsolutePath().toString();

  @TempDir Path temp;

  /**
   * The tests run before the jar is packed, so the launcher gets one that only names their classes.
   */
  @BeforeEach
  void packAJar() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", Main.class.getName());
    manifest.getMainAttributes().putValue("Enable-Native-Access", "ALL-UNNAMED");
    manifest
        .getMainAttributes()
        .putValue(
            "Class-Path",
            Arrays.stream(System.getProperty("java.class.path").split(":"))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(temp.resolve("cdetect.jar")), manifest).close();
  }

  /** Runs a shell line in which {@code cdetect} is the launcher. */
  private Process start(String line) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", "cdetect() { exec sh \"$LAUNCHER\" \"$@\"; }; " + line)
            .directory(temp.toFile())
            .redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "LAUNCHER",
                Path.of("src/main/dist/bin/cdetect").toAbsolutePath().toString(),
                "CDETECT_CACHE",
                Path.of("target/test-cache").toAbsolutePath().toString(),
                "CDETECT_LIB",
                temp.toString(),
                "HALL",
                HALL));
    return builder.start();
  }

  private static String expect(int exit, Process process) throws Exception {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(exit);
    return output;
  }

  private byte[] earlierReport() throws IOException {
    Cli.run("background", "--input", HALL, "--out", temp.resolve("out")).expect(0);
    return Files.readAllBytes(temp.resolve("out/report.json"));
  }

  @Test
  void aKilledRunLeavesTheEarlierResultAndNoPile() throws Exception {
    byte[] earlier = earlierReport();
    List<Path> files = Disk.list(temp.resolve("out"));
    Process doomed =
        start(
            "cdetect background --input \"$HALL\" --preset paper --threads 1 --masks all --out out --overwrite");
    while (doomed.isAlive() && !Files.exists(temp.resolve("out/.cdetect-new/masks"))) {
      Thread.sleep(5);
    }
    Cli.run("background", "--input", HALL, "--out", temp.resolve("out"), "--overwrite")
        .expectFailure(2, "another run");
    doomed.destroyForcibly().waitFor();
    assertThat(temp.resolve("out/report.json")).hasBinaryContent(earlier);
    Cli.run("background", "--input", HALL, "--out", temp.resolve("out"), "--overwrite").expect(0);
    assertThat(Disk.list(temp.resolve("out"))).isEqualTo(files);
  }

  @Test
  void aFullDiskIsTheMachinesFaultAndHarmsNothing() throws Exception {
    byte[] earlier = earlierReport();
    assertThat(
            expect(
                    4,
                    start(
                        "ulimit -f 8; cdetect background --input \"$HALL\" --out out --overwrite"))
                .lines())
        .singleElement()
        .asString()
        .contains("cannot write");
    assertThat(temp.resolve("out/report.json")).hasBinaryContent(earlier);
  }

  @ParameterizedTest
  @ValueSource(ints = {100_000, 600_000, 1_000_000})
  void tooLittleAddressSpaceIsTheMachinesFault(int kilobytes) throws Exception {
    String line = "ulimit -v " + kilobytes + "; cdetect background --input \"$HALL\" --quiet";
    assertThat(expect(4, start(line)).lines()).singleElement().asString().contains("memory");
    assertThat(temp).isDirectoryNotContaining("glob:**/hs_err*");
  }

  @Test
  void enoughAddressSpaceKeepsTheExitCode() throws Exception {
    expect(10, start("ulimit -v 16000000; cdetect background --input \"$HALL\" --fail-on-change"));
  }

  @Test
  void aFullStdoutIsTheMachinesFault() throws Exception {
    assertThat(expect(4, start("cdetect --version >/dev/full"))).contains("standard output");
  }

  @Test
  void aReadOnlyCacheFailsNoRunAndLeavesNoPile() throws Exception {
    boolean root = System.getProperty("user.name").equals("root");
    assumeTrue(!root || Programs.find("setpriv").isPresent(), "needs setpriv, when run as root");
    // Permissions bind root only once it has given up overriding them.
    String bound = root ? "setpriv --bounding-set=-dac_override " : "";
    expect(
        0,
        start(
            "mkdir -m 555 cache; mkdir scratch; export CDETECT_CACHE=cache CDETECT_OPTS=-Djava.io.tmpdir=scratch; "
                + bound
                + "sh \"$LAUNCHER\" background --input \"$HALL\" --end 1"));
    assertThat(temp.resolve("cache")).isEmptyDirectory();
    assertThat(temp.resolve("scratch")).isEmptyDirectory();
  }

  @Test
  void twoRunsShareAnEmptyCacheAndADamagedOneIsReplaced() throws Exception {
    String line = "export CDETECT_CACHE=cache; cdetect background --input \"$HALL\" --end 1";
    for (Process run : List.of(start(line), start(line))) {
      expect(0, run);
    }
    assertThat(Disk.list(temp.resolve("cdetect-out"))).hasSize(2);
    expect(0, start("find cache -name '*.so*' -type f -exec truncate -s 999 {} +; " + line));
  }

  @Test
  void aCachedReferenceGivesTheSameReport() throws Exception {
    String cache = "export CDETECT_CACHE=cache; ";
    String run =
        "cdetect run --ref \"$HALL\" --target \"$HALL\" --end 3 --ref-end 3 --models "
            + ModelFolder.cache().folder();
    expect(0, start(cache + run + " --no-cache --out uncached"));
    assertThat(temp.resolve("cache/references")).doesNotExist();
    expect(0, start(cache + run + " --out first"));
    assertThat(temp.resolve("cache/references")).isDirectoryContaining("glob:**.gz");
    expect(0, start(cache + run + " --out second"));
    assertThat(Cli.report(temp.resolve("second")))
        .usingRecursiveComparison()
        .ignoringFields("seconds")
        .isEqualTo(Cli.report(temp.resolve("uncached")));
    for (Path map : Disk.list(temp.resolve("uncached/maps"))) {
      assertThat(temp.resolve("second/maps").resolve(map.getFileName()))
          .hasSameBinaryContentAs(map);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOlderJavaIsRefusedInOneLine(boolean hasReleaseFile) throws Exception {
    Path java = Files.createDirectories(temp.resolve("old jdk/bin")).resolve("java");
    if (hasReleaseFile) {
      Files.writeString(temp.resolve("old jdk/release"), "JAVA_VERSION=\"21.0.4\"\n");
    }
    Files.writeString(
        java,
        hasReleaseFile
            ? "#!/bin/sh\nexit 1\n"
            : "#!/bin/sh\necho 'openjdk version \"21.0.4\" 2024-07-16' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    assertThat(expect(4, start("export JAVA_HOME=\"$PWD/old jdk\"; cdetect --help")).lines())
        .singleElement()
        .asString()
        .contains("Java 25 or later", "not 21.0.4");
  }

  @Test
  void namesAndNumbersSurviveAnyLocale() throws Exception {
    Files.copy(Path.of(HALL), temp.resolve("-é 巡回.mp4"));
    String output =
        expect(
            0,
            start(
                "export LC_ALL=C CDETECT_OPTS=-Duser.language=de; cdetect background --input '-é 巡回.mp4' --threshold 0.5 --out é"));
    assertThat(output).containsPattern("score 0\\.\\d\\d").contains("é/report.html");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "background --input sample-data/hall/input.mp4",
        "run --ref sample-data/ref.mp4 --target sample-data/target.mp4 --end 3 --no-cache"
      })
  void theNumberOfThreadsChangesNothing(String command) {
    for (String threads : List.of("1", "4")) {
      Cli.run(List.of(command.split(" ")), "--threads", threads, "--out", temp.resolve(threads))
          .expect(0);
    }
    assertThat(Cli.report(temp.resolve("4")))
        .usingRecursiveComparison()
        .ignoringFields("seconds", "events.firstSeen")
        .isEqualTo(Cli.report(temp.resolve("1")));
  }
}
