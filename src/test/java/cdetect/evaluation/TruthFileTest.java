package cdetect.evaluation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cdetect.model.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TruthFileTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          frame | "x": 1, "y": 1
          x | "frame": 0, "y": 1
          y | "frame": 0, "x": 1
          y | "frame": 0, "x": 1, "y": null
          """)
  void aBoxWithNoPlaceIsRefusedByName(String field, String given) throws IOException {
    Path file =
        Files.writeString(
            temp.resolve("a.truth.json"),
            """
            {"width": 64, "height": 48, "fps": 10, "frames": 1,
             "changes": [{"boxes": [{%s, "width": 9, "height": 9}]}]}
            """
                .formatted(given));
    assertThatThrownBy(() -> new TruthFile(file))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("a.truth.json", "line 2", ".changes[0].boxes[0]." + field);
  }
}
