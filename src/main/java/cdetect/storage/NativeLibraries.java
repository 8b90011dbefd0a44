package cdetect.storage;

import static java.util.Objects.requireNonNull;

import cdetect.model.Failure;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Keeps unpacked native libraries in the cache. Loading a damaged one would crash the process, so
 * each folder is sealed with its files' sizes and dates, and is unpacked afresh if they differ.
 * What a read-only cache lacks is unpacked for this process alone.
 */
public final class NativeLibraries {
  private NativeLibraries() {}

  /**
   * Calls a loader, which unpacks what is missing into the folder that it is given, and loads it.
   */
  public static void load(String library, Consumer<Path> loader) {
    load(library, "", loader);
  }

  /** The same for a variant of the library, which gets a folder of its own. */
  public static void load(String library, String variant, Consumer<Path> loader) {
    String name =
        library + variant + "-" + Build.version(library) + "-" + System.getProperty("os.arch");
    Path folder = Cache.folder("native").resolve(name);
    Path seal = folder.resolveSibling(name + ".seal");
    try {
      if (isSealed(folder, seal)) {
        loader.accept(folder);
        return;
      }
      if (Cache.isReadOnly("native")) {
        loader.accept(temporaryFolder());
        return;
      }
      Disk.createFolder(Cache.folder("native"));
      Lock.holding(
          folder.resolveSibling(name + ".lock"),
          () -> {
            if (!isSealed(folder, seal)) {
              Disk.delete(folder);
            }
            loader.accept(Disk.createFolder(folder));
            Disk.writeAtomically(seal, inventory(folder));
          });
    } catch (LinkageError | RuntimeException e) {
      throw LoadFailure.of(library, folder, e);
    }
  }

  /** A folder that only this user may enter, and that goes when the process ends. */
  private static Path temporaryFolder() {
    try {
      Path folder = Files.createTempDirectory("cdetect-").toAbsolutePath();
      // Windows cannot delete a loaded library, which is no reason to complain.
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies a file out of the jars, unless it is there already. */
  public static void unpack(String resource, Path file) {
    if (Files.exists(file)) {
      return;
    }
    Disk.createFolder(requireNonNull(file.getParent()));
    try (InputStream in = NativeLibraries.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw Failure.machine("this build is for another platform: it has no " + resource);
      }
      Disk.writeAtomically(file, in::transferTo);
    } catch (IOException e) {
      throw Failure.writing(file, e);
    }
  }

  private static boolean isSealed(Path folder, Path seal) {
    try {
      return Files.readString(seal).equals(inventory(folder));
    } catch (IOException | UncheckedIOException e) {
      return false;
    }
  }

  private static String inventory(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      StringBuilder lines = new StringBuilder();
      for (Path path : files.sorted().toList()) {
        File file = path.toFile();
        if (file.isFile() && !file.isHidden()) {
          lines
              .append(folder.relativize(path))
              .append(' ')
              .append(file.length())
              .append(' ')
              .append(file.lastModified() / 1000)
              .append('\n');
        }
      }
      return lines.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
