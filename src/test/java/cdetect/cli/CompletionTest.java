package cdetect.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cdetect.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Completion in the system's own bash, which on macOS is 3.2. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class CompletionTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource({"back,background", "run --fail-on-c,--fail-on-change", "run --precision bf,bfloat16"})
  void completesOnceLoadedAsTheHelpSays(String typed, String expected) throws Exception {
    Files.writeString(temp.resolve("script"), Cli.run("completion").expect(0).out());
    String load =
        Cli.run("completion", "--help").expect(0).out().strip().lines().toList().getLast();
    // Bash 3.2 reads nothing from "source <(...)", and has no compopt.
    assertThat(load).doesNotContain("<(");
    String session =
        """
        enable -n compopt 2>/dev/null
        cdetect() { cat script; }
        %s
        COMP_LINE='cdetect %s'
        COMP_WORDS=($COMP_LINE)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_cdetect
        echo "${COMPREPLY[*]}"
        """
            .formatted(load, typed);
    Process bash =
        new ProcessBuilder("/bin/bash", "-c", session)
            .directory(temp.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip()).isEqualTo(expected);
  }
}
