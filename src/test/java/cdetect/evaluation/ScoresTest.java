package cdetect.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Match;
import cdetect.model.Report;
import cdetect.storage.Json;
import cdetect.testing.Scenes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NotEmpty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;

class ScoresTest {
  @Property(seed = "1", tries = 100)
  void aucIsTheShareOfPairsInTheRightOrder(
      @ForAll @NotEmpty List<@IntRange(max = 9) Integer> inside,
      @ForAll @NotEmpty List<@IntRange(max = 9) Integer> outside) {
    Roc roc = new Roc();
    inside.forEach(score -> roc.add(score, true));
    outside.forEach(score -> roc.add(score, false));
    double expected =
        inside.stream()
            .flatMapToDouble(
                a -> outside.stream().mapToDouble(b -> (Integer.signum(a - b) + 1) / 2.0))
            .average()
            .orElseThrow();
    assertThat(roc.auc().orElseThrow()).isCloseTo(expected, within(1e-9));
  }

  @Test
  void eventsAreCountedAsFindsDuplicatesAndFalseAlarms() {
    Truth truth =
        new Truth(
            null,
            null,
            100,
            100,
            1,
            4,
            null,
            List.of(
                new Truth.Change(
                    "seen", List.of(new Box(0, 0, 0, 10, 10), new Box(1, 0, 0, 10, 10))),
                new Truth.Change("missed", List.of(new Box(2, 50, 50, 10, 10)))));
    List<Event> events =
        Stream.of(new Box(0, 1, 1, 10, 10), new Box(1, 0, 0, 10, 10), new Box(3, 0, 0, 10, 10))
            .map(box -> new Event(0, Event.Kind.ADDED, 0, 0, 1, 0, List.of(box)))
            .toList();
    List<Report.Frame> frames =
        IntStream.range(0, 4)
            .mapToObj(i -> new Report.Frame(i, i, null, 0, null, 0, 0, null, null))
            .toList();
    assertThat(RouteScores.of(Path.of(""), frames, events, new int[0], truth).metrics().flat())
        .contains(
            entry("found", 1),
            entry("duplicates", 1),
            entry("falseAlarms", 1),
            entry("frameTpr", 0.6667),
            entry("frameFpr", 1.0),
            entry("objectFpr", 0.25),
            entry("objectDistance", 0.4167));
  }

  @Test
  void anOptionalChangeCountsNeitherWayAndWhatWasNotComparedScoresZero(@TempDir Path folder) {
    Box demanded = new Box(0, 0, 0, 80, 180);
    Box optional = new Box(0, 240, 0, 80, 180);
    Truth truth =
        new Truth(
            null,
            null,
            320,
            180,
            1,
            1,
            null,
            List.of(
                new Truth.Change("bag", List.of(demanded)),
                new Truth.Change("speck", List.of(optional), true),
                new Truth.Change("unfound speck", List.of(new Box(0, 0, 0, 1, 1)), true)));
    OpenCv.load();
    Mat map = Pictures.filled(truth.size(), 10);
    map.colRange(0, 80).setTo(Scalar.all(100));
    map.colRange(240, 320).setTo(Scalar.all(200));
    Mat mask = Pictures.filled(truth.size(), 0);
    mask.colRange(0, 20).setTo(Scalar.all(Report.Frame.NOT_COMPARED));
    Scenes.still(folder.resolve("map.png"), map);
    Scenes.still(folder.resolve("mask.png"), mask);
    RouteScores scores =
        RouteScores.of(
            folder,
            List.of(new Report.Frame(0, 0, 0, 0, 0.0, 1, 1, "map.png", "mask.png")),
            List.of(new Event(1, Event.Kind.ADDED, 0, 0, 1, 0, List.of(optional))),
            new int[0],
            truth);
    assertThat(scores.metrics().flat())
        .contains(
            entry("auc", 0.75), entry("changes", 1), entry("found", 0), entry("falseAlarms", 0));
    assertThat(scores.missed()).extracting(RouteScores.Miss::label).containsExactly("bag");
  }

  @Test
  void equation8ForgivesOneKeyFrame() {
    List<Match> matches =
        List.of(new Match(0, 10), new Match(1, 20), new Match(2, 30), new Match(3, null));
    assertThat(
            Metrics.flat(
                Json.MAPPER.valueToTree(
                    AlignmentScores.temporalError(
                        matches, List.of(1, 1, 1, 1), new int[] {0, 10, 20, 30}))))
        .containsExactly(
            entry("exact", 0.25),
            entry("atMost1", 0.5),
            entry("atMost2", 0.75),
            entry("mean", 1.0));
  }

  @Test
  void aLowerDensityIsARegressionOnlyOutsideItsLimits() {
    assertThat(density(1.6, 0.65).regressionsFrom(density(2, 0.5), 0.01)).isEmpty();
    assertThat(density(1.4, 1.1).regressionsFrom(density(2, 0.5), 0.01)).hasSize(2);
  }

  private static EvaluationSummary density(double perSecond, double gap) {
    return EvaluationSummary.of(
        List.of(
            new EvaluationSummary.Clip(
                "clip", "run", null, Map.of("comparedPerSecond", perSecond, "longestGap", gap))));
  }
}
