package cdetect.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. Its message is one line that names the cause. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Exit exit;

  private Failure(Exit exit, String message, @Nullable Throwable cause) {
    super(message.replaceAll("\\s*\\p{Cntrl}+\\s*", " "), cause);
    this.exit = exit;
  }

  public static Failure usage(String message) {
    return new Failure(Exit.USAGE, message, null);
  }

  public static Failure input(Path file, String cause) {
    return new Failure(Exit.INPUT, file + ": " + cause, null);
  }

  public static Failure input(Path file, IOException cause) {
    return new Failure(Exit.INPUT, file + ": " + reason(cause), cause);
  }

  public static Failure machine(String message) {
    return new Failure(Exit.MACHINE, message, null);
  }

  public static Failure writing(Path file, IOException cause) {
    return new Failure(Exit.MACHINE, "cannot write " + file + ": " + reason(cause), cause);
  }

  /** Classifies anything that was thrown. What nobody foresaw is a bug. */
  public static Failure of(Throwable thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    }
    String text = String.valueOf(thrown.getMessage());
    // The launcher sets this under 'ulimit -v', where an allocation may fail anywhere, in any way.
    String limit = System.getProperty("cdetect.addressLimit");
    if (limit != null) {
      return new Failure(
          Exit.MACHINE,
          "probably out of memory under 'ulimit -v "
              + limit
              + "'; raise that limit ("
              + thrown
              + ")",
          thrown);
    }
    // OpenCV and PyTorch report a failed allocation only in words.
    if (thrown instanceof OutOfMemoryError
        || text.contains("Failed to allocate")
        || text.contains("can't allocate memory")
        || text.contains("bad_alloc")) {
      return new Failure(Exit.MACHINE, "out of memory; try fewer --threads", thrown);
    }
    if (thrown instanceof IOException || thrown instanceof UncheckedIOException) {
      return new Failure(Exit.MACHINE, "input or output failed: " + text, thrown);
    }
    return new Failure(Exit.BUG, "a bug in cdetect (--verbose shows where): " + thrown, thrown);
  }

  /** Says in words what went wrong; Java's own message is often only the path. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    if (failure instanceof CharacterCodingException) {
      return "not UTF-8 text; save it as UTF-8";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return reason == null ? failure.getClass().getSimpleName() : reason;
  }

  public Exit exit() {
    return exit;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
