package cdetect.network;

import static java.util.Objects.requireNonNull;

import cdetect.model.Failure;
import cdetect.storage.Cache;
import cdetect.storage.Disk;
import cdetect.storage.Lock;
import cdetect.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A folder of weights, each at {@code <hub name>/model.safetensors}.
 *
 * @param hub replaces what is missing or damaged; null for a folder that is only read
 */
public record ModelFolder(Path folder, @Nullable Hub hub) {
  /** The user's cache, filled on first use. */
  public static ModelFolder cache() {
    return new ModelFolder(Cache.folder("models"), Hub.fromEnvironment());
  }

  public Path file(Architecture architecture) {
    return folder.resolve(Published.of(architecture).name()).resolve("model.safetensors");
  }

  /** Makes sure that sound weights are in the folder, and returns their checksum. */
  public String fetch(Architecture architecture, Progress progress) {
    return load(architecture, progress).sha256();
  }

  Weights load(Architecture architecture, Progress progress) {
    Path file = file(architecture);
    try {
      return Weights.read(file, architecture);
    } catch (IOException e) {
      if (hub == null) {
        throw Failure.machine(
            file
                + ": "
                + Failure.reason(e)
                + "; 'cdetect models fetch --to "
                + folder
                + "' puts it there");
      }
      if (hub.isOffline()) {
        throw Failure.machine(
            file
                + ": "
                + Failure.reason(e)
                + ", and HF_HUB_OFFLINE forbids a download; unset it, or pass --models DIR");
      }
      if (Files.exists(file)) {
        progress.note(file + " is damaged and will be replaced: " + Failure.reason(e));
      }
    }
    Disk.createFolder(requireNonNull(file.getParent()));
    Lock.holding(
        file.resolveSibling(".lock"),
        () -> {
          if (!isSound(
              architecture)) { // Another process may have fetched it while this one waited.
            Weights weights = requireNonNull(hub).download(architecture, progress);
            Disk.writeAtomically(file, out -> Safetensors.write(out, architecture, weights));
          }
        });
    return new ModelFolder(folder, null).load(architecture, progress);
  }

  public boolean isSound(Architecture architecture) {
    try {
      Weights.read(file(architecture), architecture);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
