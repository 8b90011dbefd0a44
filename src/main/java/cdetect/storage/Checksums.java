package cdetect.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.model.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** SHA-256, in hexadecimal. */
public final class Checksums {
  private static final Map<String, String> REMEMBERED = new ConcurrentHashMap<>();

  private Checksums() {}

  public static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  public static String finish(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest());
  }

  public static String of(String text) {
    return HexFormat.of().formatHex(start().digest(text.getBytes(UTF_8)));
  }

  /**
   * The checksum of the files' names, sizes and dates. On Unix those include the time of the last
   * change, which a copy that preserves dates still moves.
   */
  public static String ofMetadata(List<Path> files) {
    return of(
        files.stream().map(file -> file.getFileName() + " " + metadata(file)).toList().toString());
  }

  private static String metadata(Path file) {
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    try {
      return new TreeMap<>(
              Files.readAttributes(
                  file, unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime"))
          .toString();
    } catch (IOException e) {
      return "unreadable";
    }
  }

  /** The checksum of the files' contents, one after another. */
  public static String of(List<Path> files) {
    MessageDigest digest = start();
    byte[] buffer = new byte[1 << 16];
    for (Path file : files) {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw Failure.input(file, "not a regular file");
      }
      try (InputStream in = Files.newInputStream(file)) {
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
          digest.update(buffer, 0, read);
        }
      } catch (IOException e) {
        throw Failure.input(file, e);
      }
    }
    return finish(digest);
  }

  /** As {@link #of(List)}, but files are read only once, unless they change. */
  public static String remembered(List<Path> files) {
    return REMEMBERED.computeIfAbsent(of(files + ofMetadata(files)), _ -> of(files));
  }
}
