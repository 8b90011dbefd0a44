package cdetect.network;

import ai.djl.engine.Engine;
import ai.djl.util.Platform;
import ai.djl.util.Utils;
import cdetect.model.Failure;
import cdetect.storage.NativeLibraries;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Loads the PyTorch that ships with cdetect, or the one in {@code PYTORCH_LIBRARY_PATH}.
 *
 * <p>DJL would go to download another wherever {@code PYTORCH_VERSION} or {@code PYTORCH_FLAVOR} is
 * set, and no property overrides those. So every file is put in place before DJL looks for it.
 */
final class LibTorch {
  private static final String PATH = "PYTORCH_LIBRARY_PATH";

  private LibTorch() {}

  static void load() {
    String own = System.getenv().getOrDefault(PATH, "");
    if (own.isEmpty()) {
      NativeLibraries.load("pytorch", LibTorch::loadShipped);
    } else if (has(Path.of(own), "torch")) {
      String flavor = hasCuda() ? "cu128" : "cpu";
      // The variables decide where the bridge goes, and a sealed folder must not change.
      int names = Objects.hash(System.getenv("PYTORCH_VERSION"), System.getenv("PYTORCH_FLAVOR"));
      NativeLibraries.load(
          "pytorch",
          "-bridge-%s-%08x".formatted(flavor, names),
          cache -> loadOwn(Path.of(own), flavor, cache));
    } else {
      throw Failure.machine(
          "cannot load pytorch: %s is %s, which has no %s; unset it, or see docs/installing.md"
              .formatted(PATH, own, System.mapLibraryName("torch")));
    }
  }

  static boolean hasCuda() {
    String own = System.getenv(PATH);
    return own != null && has(Path.of(own), "torch_cuda");
  }

  private static void loadShipped(Path cache) {
    Platform platform = Platform.detectPlatform("pytorch");
    Path folder = folder(cache, platform.getVersion(), "cpu", platform);
    for (String file : platform.getLibraries()) {
      NativeLibraries.unpack(
          "/pytorch/cpu/" + platform.getClassifier() + "/" + file, folder.resolve(file));
    }
    System.setProperty(PATH, folder.toString());
    start(cache, folder, "cpu", platform);
  }

  private static void loadOwn(Path own, String flavor, Path cache) {
    // DJL counts GPUs through the CUDA runtime, which pip installs beside PyTorch.
    System.setProperty("jna.library.path", own.resolve("../../nvidia/cuda_runtime/lib").toString());
    Platform platform = Platform.detectPlatform("pytorch");
    String version = Utils.getEnvOrSystemProperty("PYTORCH_VERSION", "");
    Path searched =
        folder(
            cache,
            version.isEmpty() ? platform.getVersion() : version,
            Utils.getenv("PYTORCH_FLAVOR", flavor),
            platform);
    start(cache, searched, flavor, platform);
  }

  /** Puts DJL's bridge to PyTorch into a folder that DJL searches, and starts the engine. */
  private static void start(Path cache, Path searched, String flavor, Platform platform) {
    String bridge = System.mapLibraryName("djl_torch");
    NativeLibraries.unpack(
        "/jnilib/" + platform.getClassifier() + "/" + flavor + "/" + bridge,
        searched.resolve(platform.getApiVersion() + "-" + bridge));
    System.setProperty("PYTORCH_FLAVOR", flavor);
    System.setProperty("ENGINE_CACHE_DIR", cache.toString());
    Engine.getEngine("PyTorch");
  }

  private static Path folder(Path cache, String version, String flavor, Platform platform) {
    return cache.resolve("pytorch", version + "-" + flavor + "-" + platform.getClassifier());
  }

  private static boolean has(Path folder, String library) {
    return Files.isRegularFile(folder.resolve(System.mapLibraryName(library)));
  }
}
