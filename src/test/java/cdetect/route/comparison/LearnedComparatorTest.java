package cdetect.route.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import cdetect.events.Region;
import cdetect.imaging.Ignored;
import cdetect.model.Box;
import cdetect.model.Resolution;
import cdetect.network.Architecture;
import cdetect.network.Backend;
import cdetect.network.FeatureCache;
import cdetect.network.ModelFolder;
import cdetect.network.Networks;
import cdetect.network.Precision;
import cdetect.network.Processor;
import cdetect.route.comparison.FrameComparator.Neighbour;
import cdetect.route.spatial.GuardedWarp;
import cdetect.storage.DiskCache;
import cdetect.testing.Scenes;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Mat;
import org.opencv.core.Rect;

class LearnedComparatorTest {
  private static final Networks NETWORKS = new Networks(1);
  private static final Workers WORKERS = new Workers(2);
  private static final Backend BACKEND =
      new Backend(ModelFolder.cache(), Precision.AUTO, Processor.CPU);
  private static final CueExtractor CUES =
      new CueExtractor(
          NETWORKS.get(Architecture.VGG16, BACKEND, Progress.SILENT),
          NETWORKS.get(Architecture.DINOV2, BACKEND, Progress.SILENT));
  private static final Mat WALL = Scenes.texture(3, new Resolution(800, 270));

  @AfterAll
  static void close() {
    NETWORKS.close();
    WORKERS.close();
  }

  private static Mat view(int left, Rect... objects) {
    Mat view = WALL.colRange(left, left + Scenes.SIZE.width()).clone();
    Stream.of(objects).forEach(object -> Scenes.drawObject(view, object));
    return view;
  }

  private static Pair pair(Mat reference, Mat target) {
    return new Pair(
        new GuardedWarp(Ignored.NOTHING).registerForComparison(reference, target),
        new FeatureCache(DiskCache.NONE),
        WORKERS);
  }

  private static Cascade cascade(CueExtractor cues, Resolution scale) {
    return new Cascade(
        cues, NETWORKS.screeningHead(), NETWORKS.head(), List.of(scale), Fusion.EQUAL);
  }

  private static Cascade.Outcome screen(CueExtractor cues, Pair pair) {
    return cascade(cues, CueExtractor.USUAL_SCALE).screen(pair, new Resolution(160, 90), _ -> true);
  }

  private static Comparison compare(
      Resolution scale, double threshold, Pair pair, List<Neighbour> neighbours) {
    return new LearnedComparator(cascade(CUES, scale), threshold)
        .compare(pair, neighbours, 0, Scenes.SIZE);
  }

  private static Comparison compare(Pair pair, Neighbour... neighbours) {
    return compare(CueExtractor.USUAL_SCALE, 0.45, pair, List.of(neighbours));
  }

  @Test
  void bothHeadsWereTrainedOnTodaysCues() throws IOException {
    Pair pair = pair(view(0), view(5));
    assertThat(CUES.extract(pair, CueExtractor.USUAL_SCALE).cues().maps().keySet())
        .containsExactlyElementsOf(Files.readAllLines(Path.of("models/head-cues.txt")));
    assertThat(CUES.forScreening(pair, CueExtractor.USUAL_SCALE).cues().maps().keySet())
        .containsExactlyElementsOf(Files.readAllLines(Path.of("models/screening-cues.txt")));
    assertThat(Files.size(Path.of("models/head.pt")) + Files.size(Path.of("models/screening.pt")))
        .isLessThan(2_000_000);
  }

  @Test
  void screeningSettlesWhatIsPlain() {
    Cascade.Outcome same = screen(CUES, pair(view(0), view(8)));
    Cascade.Outcome changed = screen(CUES, pair(view(0), view(8, new Rect(200, 90, 80, 90))));
    assertThat(List.of(same, changed)).allMatch(Cascade.Outcome::isSettledAtFirst);
    assertThat(same.last().evidence().change().max()).isLessThan(0.3f);
    assertThat(changed.last().evidence().change().max()).isGreaterThan(0.8f);
  }

  @Test
  void screeningLosesNoSmallObjectThatTheHeadFinds() {
    Cascade cascade = cascade(CUES, CueExtractor.USUAL_SCALE);
    List<Cascade.Outcome> ofThoseFound =
        Stream.of(8, 10, 12, 15, 19)
            .map(side -> pair(view(0), view(8, new Rect(15 * side, 9 * side, side, side))))
            .filter(pair -> cascade.observe(pair, Scenes.SIZE).evidence().change().max() > 0.67)
            .map(pair -> screen(CUES, pair))
            .toList();
    assertThat(ofThoseFound)
        .isNotEmpty()
        .allMatch(outcome -> outcome.last().evidence().change().max() > 0.65);
  }

  @Test
  void withoutDinoTheHeadSeesEveryPair() {
    Pair pair = pair(view(0), view(8, new Rect(200, 90, 80, 90)));
    Cascade.Outcome outcome = screen(new CueExtractor(CUES.vgg16(), null), pair);
    assertThat(outcome.last().features().target().channels()).isEqualTo(512);
    assertThat(outcome.last().evidence().change().max()).isGreaterThan(0.8f);
  }

  @Test
  void anUnchangedViewHasNoRegionAndAsksNoNeighbour() {
    Comparison same = compare(pair(view(0), view(8)), () -> fail("a neighbour was registered"));
    assertThat(same.regions()).isEmpty();
    assertThat(same.map().max()).isLessThan(0.1f);
  }

  @Test
  void aBorderIsZeroUntilANeighbourShowsIt() {
    Mat target = view(100, new Rect(15, 100, 60, 70));
    Comparison alone = compare(pair(view(200), target));
    assertThat(alone.compared().mean()).isBetween(0.75, 0.82);
    assertThat(alone.map().cells().filter(cell -> alone.compared().at(cell) < 0.5))
        .isNotEmpty()
        .allMatch(cell -> alone.map().at(cell) == 0);
    assertThat(alone.regions()).isEmpty();

    Comparison both = compare(pair(view(200), target), () -> Optional.of(pair(view(60), target)));
    assertThat(both.compared().mean()).isGreaterThan(0.98);
    assertThat(both.regions())
        .singleElement()
        .matches(region -> region.box().overlap(new Box(0, 15, 100, 60, 70)) > 0.5)
        .matches(region -> region.addedness() > 0);
  }

  @Test
  void theThresholdShapesTheMaskAlone() {
    Pair pair = pair(view(0), view(6, new Rect(200, 100, 60, 70)));
    Comparison low = compare(CueExtractor.USUAL_SCALE, 0, pair, List.of());
    Comparison high = compare(CueExtractor.USUAL_SCALE, 1, pair, List.of());
    assertThat(high.regions().stream().map(Region::box))
        .isNotEmpty()
        .isEqualTo(low.regions().stream().map(Region::box).toList());
    assertThat(List.of(low.changed().max(), high.changed().max())).containsExactly(1f, 0f);
  }

  @ParameterizedTest
  @CsvSource({"32,32", "224,128", "640,360"})
  void anyScaleIsHighestOnTheObject(int width, int height) {
    Pair pair = pair(view(0), view(0, new Rect(300, 60, 140, 150)));
    Comparison found = compare(new Resolution(width, height), 0.45, pair, List.of());
    float highest = found.map().max();
    int peak = found.map().cells().filter(i -> found.map().at(i) == highest).max().orElseThrow();
    int columns = found.map().size().width();
    assertThat((peak % columns + 0.5) / columns * Scenes.SIZE.width()).isBetween(290.0, 450.0);
  }
}
