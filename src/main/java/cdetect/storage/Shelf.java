package cdetect.storage;

import cdetect.model.Failure;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A folder of values that can be worked out again, each in a file named for its key. What is
 * damaged counts as missing, what cannot be written is not kept, and past a size the least recently
 * used go first.
 */
public record Shelf(Path folder, long mostBytes) {
  /** Each file is gzipped JSON, whose checksum notices damage. */
  public <T> Optional<T> get(String key, Class<T> type) {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file(key)), 1 << 16)) {
      T value = Json.MAPPER.readValue(in, type);
      Files.setLastModifiedTime(file(key), FileTime.from(Instant.now()));
      return Optional.ofNullable(value);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Returns false if the value could not be kept. */
  public boolean put(String key, Object value) {
    try {
      Lock.holding(
          Disk.createFolder(folder).resolve(".lock"),
          () -> {
            Disk.writeAtomically(
                file(key),
                out -> {
                  GZIPOutputStream zipped = new GZIPOutputStream(out, 1 << 16);
                  Json.MAPPER
                      .writer()
                      .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                      .writeValue(zipped, value);
                  zipped.finish();
                });
            evict();
          });
      return true;
    } catch (Failure e) {
      return false;
    }
  }

  private void evict() {
    long bytes = 0;
    for (File file :
        Disk.list(folder).stream()
            .map(Path::toFile)
            .sorted(Comparator.comparingLong(File::lastModified).reversed())
            .toList()) {
      bytes += file.length();
      if (file.length() > 0 && (bytes > mostBytes || file.getName().endsWith(Disk.PARTIAL))) {
        Disk.delete(file.toPath());
      }
    }
  }

  private Path file(String key) {
    return folder.resolve(Checksums.of(key) + ".json.gz");
  }
}
