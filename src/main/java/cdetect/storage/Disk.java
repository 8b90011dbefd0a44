package cdetect.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import cdetect.model.Failure;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** Writing and deleting files. Whatever fails here is the machine's fault, and says which file. */
public final class Disk {
  /** The ending of a file that is still being written. */
  public static final String PARTIAL = ".partial";

  private Disk() {}

  /** Produces a file's content. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  public static void write(Path file, byte[] bytes) {
    try {
      Files.write(file, bytes);
    } catch (IOException e) {
      throw Failure.writing(file, e);
    }
  }

  /**
   * Makes a file appear whole or not at all. The temporary name is fixed, so what a killed process
   * leaves is reused rather than piling up; processes that share a folder hold a {@link Lock}.
   */
  public static void writeAtomically(Path file, Content content) {
    Path partial = file.resolveSibling(file.getFileName() + PARTIAL);
    try {
      try (FileChannel channel =
          FileChannel.open(
              partial,
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE,
              StandardOpenOption.TRUNCATE_EXISTING)) {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
        content.writeTo(out);
        out.flush();
        channel.force(false);
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Failure.writing(file, e);
    } finally {
      delete(partial);
    }
  }

  public static void writeAtomically(Path file, String text) {
    writeAtomically(file, out -> out.write(text.getBytes(UTF_8)));
  }

  public static Path createFolder(Path folder) {
    try {
      return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
    } catch (IOException e) {
      throw Failure.writing(folder, e);
    }
  }

  /** Moves a file or folder to a place that is free. */
  public static void move(Path path, Path place) {
    try {
      createFolder(requireNonNull(place.getParent()));
      Files.move(path, place);
    } catch (IOException e) {
      throw Failure.writing(place, e);
    }
  }

  /** Gives a file a second name, or copies it where the file system has no hard links. */
  public static void linkOrCopy(Path file, Path place) {
    createFolder(requireNonNull(place.getParent()));
    try {
      try {
        Files.createLink(place, file.toRealPath());
      } catch (IOException | UnsupportedOperationException e) {
        Files.copy(file, place);
      }
    } catch (IOException e) {
      throw Failure.writing(place, e);
    }
  }

  /** Deletes a file or a whole folder, if it is there. Links are deleted, not followed. */
  public static void delete(Path path) {
    try {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        list(path).forEach(Disk::delete);
      }
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw Failure.writing(path, e);
    }
  }

  /** Returns a folder's entries in order; none if there is no such folder. */
  public static List<Path> list(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw Failure.input(folder, e);
    }
  }

  /** A path as a file gives it: relative to that file, and perhaps written on Windows. */
  public static Path beside(Path file, String path) {
    try {
      Path literal = file.resolveSibling(path);
      return Files.exists(literal) ? literal : file.resolveSibling(path.replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw Failure.input(file, "'" + path + "' is not a path");
    }
  }
}
