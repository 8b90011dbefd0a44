package cdetect.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The user's cache folder. Everything in it can be deleted, and comes back when needed. */
public final class Cache {
  private Cache() {}

  public static Path folder(String name) {
    return root().resolve(name);
  }

  /** Whether the cache is there, but one of its folders can be neither written nor made. */
  static boolean isReadOnly(String name) {
    Path nearest = Files.exists(folder(name)) ? folder(name) : root();
    return Files.isDirectory(nearest) && !Files.isWritable(nearest);
  }

  private static Path root() {
    String chosen = System.getenv("CDETECT_CACHE");
    if (chosen != null && !chosen.isEmpty()) {
      return Path.of(chosen).toAbsolutePath();
    }
    for (String variable : List.of("XDG_CACHE_HOME", "LOCALAPPDATA")) {
      String base = System.getenv(variable);
      if (base != null && !base.isEmpty()) {
        return Path.of(base, "cdetect");
      }
    }
    return Path.of(
        System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".cache", "cdetect");
  }
}
