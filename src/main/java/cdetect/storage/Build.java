package cdetect.storage;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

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

  private Build() {}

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
