package cdetect.storage;

import cdetect.model.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A lock between processes, which the system lifts when its holder dies. */
public final class Lock implements AutoCloseable {
  private final FileChannel channel;

  private Lock(FileChannel channel) {
    this.channel = channel;
  }

  /** Runs an action under the lock, waiting for it if another process has it. */
  public static void holding(Path file, Runnable action) {
    try (FileChannel channel = open(file)) {
      channel.lock();
      action.run();
    } catch (IOException e) {
      throw Failure.writing(file, e);
    }
  }

  /** Takes the lock, or returns null if it is taken. */
  public static @Nullable Lock attempt(Path file) {
    try {
      FileChannel channel = open(file);
      if (channel.tryLock() != null) {
        return new Lock(channel);
      }
      channel.close();
      return null;
    } catch (IOException e) {
      throw Failure.writing(file, e);
    }
  }

  private static FileChannel open(Path file) throws IOException {
    return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
