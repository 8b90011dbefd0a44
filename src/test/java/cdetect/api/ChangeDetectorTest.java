package cdetect.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cdetect.model.Coverage;
import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Verdict;
import cdetect.testing.Scenes;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Mat;
import org.opencv.core.Rect;

class ChangeDetectorTest {
  private static final Mat SCENE = Scenes.texture(4, new Resolution(192, 144));

  @TempDir Path temp;

  private static Recording crossing() {
    return Recording.of(
        IntStream.range(0, 60)
            .mapToObj(i -> {
              Mat picture = SCENE.clone();
              if (i >= 30) {
                Scenes.drawObject(picture, new Rect(5 * (i - 30), 60, 24, 30));
              }
              BufferedImage image = new BufferedImage(192, 144, BufferedImage.TYPE_3BYTE_BGR);
              picture.get(0, 0, ((DataBufferByte) image.getRaster().getDataBuffer()).getData());
              return image;
            })
            .toList(),
        10);
  }

  @Test
  void theDocumentedExampleFindsTheSamplesTwoEventsAndPrintsNothingElse() throws Exception {
    String source = Files.readString(Path.of("docs/library.md")).split("```java\\R|```", -1)[1];
    assertThat(source.lines()).hasSizeLessThan(20);
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Files.writeString(temp.resolve("Example.java"), source).toString())
            .redirectErrorStream(true)
            .start();
    assertThat(
            new String(java.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .map(line -> line.split("[ ,]", 2)[0]))
        .containsExactly("CHANGED", "ADDED", "ADDED");
    assertThat(java.waitFor()).isZero();
  }

  @Test
  void theCallersImagesAreInspectedAndTheirMapsHandedBack() {
    Set<Integer> mapped = ConcurrentHashMap.newKeySet();
    try (ChangeDetector detector = ChangeDetector.open()) {
      Report report =
          detector.findForeground(
              crossing(),
              BackgroundOptions.defaults(),
              new Listener() {
                @Override
                public void map(ChangeMap map) {
                  mapped.add(map.frame());
                }
              });
      assertThat(report.events()).extracting(Event::start).containsExactly(3.0);
      assertThat(mapped).hasSize(60);
    }
  }

  @Test
  void aCancelledCallLeavesTheDetectorUsable() {
    Listener cancelled =
        new Listener() {
          @Override
          public boolean isCancelled() {
            return true;
          }
        };
    try (ChangeDetector detector = ChangeDetector.open()) {
      assertThatThrownBy(() ->
              detector.compare(List.of(crossing()), crossing(), RouteOptions.defaults(), cancelled))
          .isInstanceOf(CancellationException.class);
      assertThat(detector.findForeground(crossing(), BackgroundOptions.defaults()).verdict())
          .isEqualTo(Verdict.CHANGED);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "threshold,2,from 0 to 1",
    "threshold,NaN,from 0 to 1",
    "threshold,'0,5',decimal point",
    "threshold,'',a number",
    "front,1.5,whole number",
    "aligner,0,one of sequence",
    "start,1:99,HH:MM:SS",
    "scales,3x3,from 5",
    "treshold,1,not an option"
  })
  void aWrongOptionIsRefusedAsItIsSet(String option, String value, String words) {
    assertThatThrownBy(() -> RouteOptions.defaults().with(option, value))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(words);
  }

  @Test
  void aMethodBringsItsOwnDefaultsAndWhatIsGivenWins() {
    RouteOptions options =
        RouteOptions.parse(Map.of("method", List.of("ZNCC"), "threshold", List.of("0.7")));
    assertThat(options)
        .isEqualTo(RouteOptions.defaults().with(ComparisonOptions.ZNCC).withThreshold(0.7));
    assertThat(options.idle()).containsExactly("front", "back", "network");
  }

  @ParameterizedTest
  @CsvSource({
    "1,true,0,CHANGED",
    "0,true,1,INCOMPLETE",
    "0,false,0.89,INCOMPLETE",
    "0,false,0.9,CLEAR"
  })
  void theVerdictFollowsEventsThenDamageThenCoverage(
      int events, boolean damaged, double reference, Verdict verdict) {
    assertThat(Verdict.of(events, damaged, new Coverage(1, reference), 0.9)).isEqualTo(verdict);
    assertThat(Verdict.of(0, false, new Coverage(0, null), 0)).isEqualTo(Verdict.INCOMPLETE);
  }
}
