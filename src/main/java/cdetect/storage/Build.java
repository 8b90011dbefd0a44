package cdetect.storage;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What this build of cdetect is made of. */
public final class Build {
  private static final Properties VERSIONS = new Properties();

  static {
    try {
      VERSIONS.load(new ByteArrayInputStream(resource("/cdetect/build.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable String checksum;

  private Build() {}

  /** Tells apart two builds of one version. */
  public static synchronized String checksum() {
    if (checksum == null) {
      try (Stream<Path> files =
          Files.walk(
              Path.of(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
        checksum = Checksums.of(files.filter(Files::isRegularFile).sorted().toList());
      } catch (IOException | URISyntaxException e) {
        throw new IllegalStateException(e);
      }
    }
    return checksum;
  }

  /** Returns the version of cdetect, djl, pytorch, opencv or ffmpeg. */
  public static String version(String part) {
    return requireNonNull(VERSIONS.getProperty(part));
  }

  /** Returns a file that ships inside cdetect. */
  public static byte[] resource(String name) {
    try (InputStream in = requireNonNull(Build.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
