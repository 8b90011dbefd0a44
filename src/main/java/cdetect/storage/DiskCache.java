package cdetect.storage;

import cdetect.model.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * One run's use of a folder of values that can be worked out again, each in a file named for its
 * key. What is damaged or half written counts as missing, so processes share the folder without a
 * lock. What cannot be written is not kept, and past a size the least recently used go first.
 * Threads may share it.
 */
public final class DiskCache {
  /** Holds nothing and keeps nothing. */
  public static final DiskCache NONE = new DiskCache(Path.of(""), 0);

  /** A sweep leaves the folder at most this full, so that it is seldom needed. */
  private static final double SWEPT = 0.9;

  private static final double MOST_PER_RUN = 0.85;
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path folder;
  private final long mostBytes;
  private final AtomicLong used = new AtomicLong();
  private long room;
  private boolean created;

  public DiskCache(Path folder, long mostBytes) {
    this.folder = folder;
    this.mostBytes = mostBytes;
  }

  /** Writes a value. It may close the stream. */
  public interface Writer<T> {
    void write(T value, OutputStream out) throws IOException;
  }

  /** Reads a value, and must read to the stream's end, where its checksum is tested. */
  public interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  /** Returns the key's value from the folder, or else works it out and keeps it. */
  public <T> T get(String key, Supplier<T> work, Writer<T> writer, Reader<T> reader) {
    if (mostBytes == 0) {
      return work.get();
    }
    Path file = folder.resolve(Checksums.of(key) + ".gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file), BUFFER_BYTES)) {
      T value = reader.read(in);
      file.toFile().setLastModified(System.currentTimeMillis());
      used.addAndGet(Files.size(file));
      return value;
    } catch (IOException missingOrDamaged) {
      T value = work.get();
      keep(file, value, writer);
      return value;
    }
  }

  private <T> void keep(Path file, T value, Writer<T> writer) {
    // A run too long for the folder keeps its start. Otherwise it would push out each value before
    // its next use.
    if (used.get() > MOST_PER_RUN * mostBytes) {
      return;
    }
    try {
      createPrivately();
      if (folder.toFile().getUsableSpace() < mostBytes) {
        return; // What room is left is for the results.
      }
      try (OutputStream out = new QuickGzip(Files.newOutputStream(file))) {
        writer.write(value, out);
      }
      makeRoom(Files.size(file));
    } catch (IOException | Failure fullOrReadOnly) {
      used.set(mostBytes);
      file.toFile().delete();
    }
  }

  /** The values hold pictures from the user's videos, so only the owner may enter. */
  private synchronized void createPrivately() throws IOException {
    if (!created) {
      Disk.createFolder(folder);
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
      created = true;
    }
  }

  /** Features and pictures have few repeats, and looking for them would take most of the time. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setStrategy(Deflater.HUFFMAN_ONLY);
    }
  }

  private synchronized void makeRoom(long bytes) {
    used.addAndGet(bytes);
    room -= bytes;
    if (room < 0) {
      sweep();
    }
  }

  private void sweep() {
    record Entry(Path file, long bytes, long lastUse) {}
    List<Entry> newestFirst =
        Disk.list(folder).stream()
            .map(file -> new Entry(file, file.toFile().length(), file.toFile().lastModified()))
            .sorted(Comparator.comparingLong(Entry::lastUse).reversed())
            .toList();
    long bytes = 0;
    room = mostBytes;
    for (Entry entry : newestFirst) {
      bytes += entry.bytes();
      if (bytes > SWEPT * mostBytes) {
        Disk.delete(entry.file());
      } else {
        room -= entry.bytes();
      }
    }
  }
}
