package cdetect.storage;

import cdetect.model.Failure;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Keeps unpacked native libraries in the cache. Loading a damaged one would crash the process, so
 * each folder is sealed with its files' sizes and dates, and is unpacked afresh if they differ.
 */
public final class NativeLibraries {
  private NativeLibraries() {}

  /**
   * Calls a loader, which unpacks what is missing into the folder that it is given, and loads it.
   */
  public static void load(String library, Consumer<Path> loader) {
    String name = library + "-" + Build.version(library) + "-" + System.getProperty("os.arch");
    Path folder = Cache.folder("native").resolve(name);
    Path seal = folder.resolveSibling(name + ".seal");
    try {
      if (isSealed(folder, seal)) {
        loader.accept(folder);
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
      Throwable cause = e;
      while (cause.getCause() != null && !(cause instanceof Failure)) {
        cause = cause.getCause();
      }
      throw Failure.machine(
          "cannot load "
              + library
              + ": "
              + cause.getMessage()
              + "; set CDETECT_CACHE to a writable folder with 1 GB free");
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
