package cdetect.storage;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Exit;
import cdetect.model.Failure;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadFailureTest {
  private static final Path FOLDER = Path.of("cache");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          /c/a.so: /lib/libm.so.6: version `GLIBC_2.35' not found (required by /c/b.so) | glibc 2.35 or later
          /c/a.so: /lib/libstdc++.so.6: version `GLIBCXX_3.4.30' not found | libstdc++, with GLIBCXX_3.4.30
          /c/a.so: libva.so.2: cannot open shared object file: No such file or directory | library libva.so.2 is missing
          /c/a.so: libcuda.so.1: cannot open shared object file: No such file or directory | NVIDIA's driver
          /c/a.so: /c/a.so: failed to map segment from shared object | noexec
          dlopen(/c/a.dylib, 0x0001): Library not loaded: /opt/b.dylib | library /opt/b.dylib is missing
          C:/c/a.dll: Can't find dependent libraries | Visual C++ Redistributable
          C:/c/a.dll: A dynamic link library (DLL) initialization routine failed | Visual C++ Redistributable
          /c/a.so: undefined symbol: f | undefined symbol: f
          """)
  void namesTheCauseUnderTheLoadersOwnError(String system, String expected) {
    Failure failure =
        LoadFailure.of(
            "ffmpeg",
            FOLDER,
            new UnsatisfiedLinkError("no jniavutil in java.library.path")
                .initCause(new UnsatisfiedLinkError(system)));
    assertThat(failure.exit()).isEqualTo(Exit.MACHINE);
    assertThat(failure.getMessage())
        .startsWith("cannot load ffmpeg: ")
        .contains(expected)
        .doesNotContain("writable", "java.library.path");
  }

  @Test
  void blamesTheCacheWhenItCannotBeWritten() {
    assertThat(
            LoadFailure.of(
                "opencv", FOLDER, Failure.writing(FOLDER, new AccessDeniedException("cache"))))
        .hasMessageContainingAll("permission denied", "CDETECT_CACHE");
  }
}
