package cdetect.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.pytorch.jni.LibUtils;
import cdetect.model.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** PyTorch's variables, in a process that no launcher has prepared. */
class LibTorchTest {
  @TempDir Path temp;

  /** Starts PyTorch, which runs a graph, and prints the precision that it picks or the failure. */
  static final class Start {
    public static void main(String[] arguments) {
      try {
        System.out.print(Torch.start().resolve(Precision.AUTO, Processor.CPU));
      } catch (Failure e) {
        System.out.print(e.getMessage());
      }
    }
  }

  private static String start(Map<String, String> variables) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Start.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().putAll(variables);
    return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
  }

  private static String usualPrecision() {
    return Torch.start().resolve(Precision.AUTO, Processor.CPU).toString();
  }

  @Test
  void theVariablesOfPyTorchsImagesChangeNothing() throws Exception {
    assertThat(
            start(
                Map.of(
                    "PYTORCH_VERSION", "2.8.0a0+5228986",
                    "PYTORCH_FLAVOR", "cu129",
                    "PYTORCH_PRECXX11", "true")))
        .isEqualTo(usualPrecision());
  }

  @Test
  void theUsersOwnPyTorchGetsItsBridgeFromTheJar() throws Exception {
    String precision = usualPrecision();
    Path own = Files.createDirectory(temp.resolve("lib"));
    try (var files = Files.list(Path.of(LibUtils.getLibtorchPath()))) {
      for (Path file : files.filter(file -> !file.toString().contains("djl_torch")).toList()) {
        Files.copy(file, own.resolve(file.getFileName()));
      }
    }
    assertThat(
            start(
                Map.of(
                    "PYTORCH_LIBRARY_PATH", own.toString(),
                    "PYTORCH_VERSION", "2.9.0",
                    "CDETECT_CACHE", temp.resolve("cache").toString())))
        .isEqualTo(precision);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void aPyTorchForCudaGetsTheBridgeForCuda() throws Exception {
    Files.createFile(temp.resolve("libtorch.so"));
    Files.createFile(temp.resolve("libtorch_cuda.so"));
    Path cache = temp.resolve("cache");
    assertThat(
            start(
                Map.of("PYTORCH_LIBRARY_PATH", temp.toString(), "CDETECT_CACHE", cache.toString())))
        .contains("cannot load pytorch");
    try (var files = Files.walk(cache)) {
      assertThat(files.filter(file -> file.toString().endsWith("libdjl_torch.so")))
          .singleElement()
          .satisfies(bridge ->
              assertThat(new String(Files.readAllBytes(bridge), UTF_8).contains("libc10_cuda.so"))
                  .isTrue());
    }
  }

  @Test
  void aFolderWithoutPyTorchIsRefused() throws Exception {
    assertThat(start(Map.of("PYTORCH_LIBRARY_PATH", temp.toString())))
        .contains("PYTORCH_LIBRARY_PATH", "which has no");
  }
}
