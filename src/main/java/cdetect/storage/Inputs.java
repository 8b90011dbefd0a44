package cdetect.storage;

import cdetect.model.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The files and folders that a command reads, and so must never replace or delete. */
public final class Inputs {
  /** Each as the user named it, by its real path, so that no link or spelling hides one. */
  private final Map<Path, Path> named = new HashMap<>();

  public Inputs(Stream<Path> paths) {
    paths.forEach(path -> real(path).ifPresent(real -> named.putIfAbsent(real, path)));
  }

  public boolean contains(Path path) {
    return real(path).filter(named::containsKey).isPresent();
  }

  /** Fails if any of the outputs, which are about to be replaced, is an input. */
  public void refuseAmong(Stream<Path> outputs, Path out) {
    outputs
        .flatMap(output -> real(output).map(named::get).stream())
        .findFirst()
        .ifPresent(input -> {
          throw Failure.usage(
              input
                  + " is an input, and writing to "
                  + out
                  + " would replace it; copy it elsewhere, or choose another --out");
        });
  }

  private static Optional<Path> real(Path path) {
    try {
      return Optional.of(path.toRealPath());
    } catch (IOException missing) {
      return Optional.empty();
    }
  }
}
