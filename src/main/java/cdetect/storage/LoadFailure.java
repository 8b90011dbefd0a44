package cdetect.storage;

import cdetect.model.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says why a native library did not load. The system's loader tells that only in words. */
final class LoadFailure {
  private static final String NEEDS = " (see docs/installing.md)";

  /** The system's words, and ours, in which {@code $1} is what the first group matched. */
  private record Cause(String symptom, String advice) {}

  private static final List<Cause> CAUSES =
      List.of(
          new Cause(
              "version .GLIBC_([\\d.]+). not found",
              "it needs glibc $1 or later; use a newer system or a container" + NEEDS),
          new Cause(
              "version .((?:GLIBCXX|CXXABI)_[\\d.]+). not found",
              "it needs a newer libstdc++, with $1" + NEEDS),
          new Cause(
              "(libcuda\\.so[.\\d]*): cannot open shared object",
              "$1 is missing; install NVIDIA's driver, or unset PYTORCH_LIBRARY_PATH"),
          new Cause(
              "(?:^|: )([^\\s/:]+): cannot open shared object file: No such",
              "the system library $1 is missing; install the package that has it" + NEEDS),
          new Cause("Library not loaded: (\\S+)", "the system library $1 is missing" + NEEDS),
          new Cause(
              "([^\\s:]+): failed to map segment",
              "$1 may not be run, as on a noexec mount, or memory is short; set CDETECT_CACHE to a folder where programs may run"),
          new Cause(
              "Can't find dependent libraries|initialization routine failed",
              "Microsoft's C++ runtime is missing or too old; install the latest Visual C++ Redistributable for x64, and on Windows N the Media Feature Pack"
                  + NEEDS));

  private LoadFailure() {}

  static Failure of(String library, Path folder, Throwable thrown) {
    return Failure.machine("cannot load " + library + ": " + explain(folder, thrown));
  }

  private static String explain(Path folder, Throwable thrown) {
    // Each loader wraps the system's error in its own, so the innermost says most.
    List<Throwable> chain =
        Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).toList().reversed();
    for (Throwable link : chain) {
      for (Cause cause : CAUSES) {
        Matcher found = Pattern.compile(cause.symptom()).matcher(String.valueOf(link.getMessage()));
        if (found.find()) {
          return found.groupCount() == 0
              ? cause.advice()
              : cause.advice().replace("$1", found.group(1));
        }
      }
    }
    if (chain.getFirst() instanceof IOException unwritten) {
      return "cannot unpack it into "
          + folder
          + ": "
          + Failure.reason(unwritten)
          + "; set CDETECT_CACHE to a writable folder with 1 GB free";
    }
    return Objects.toString(chain.getFirst().getMessage(), chain.getFirst().toString());
  }
}
