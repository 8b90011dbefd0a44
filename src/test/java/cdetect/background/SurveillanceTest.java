package cdetect.background;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Incident;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Uninspected;
import cdetect.testing.Scenes;
import cdetect.video.Extent;
import cdetect.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * The default model and its rules, on frames that are drawn with sensor noise and never encoded.
 */
class SurveillanceTest {
  private static final Resolution SIZE = new Resolution(192, 144);
  private static final Mat SCENE = Scenes.texture(4, SIZE);
  private static final Box PLACE = new Box(0, 80, 60, 24, 30);

  private final List<Event> events = new ArrayList<>();
  private List<Uninspected> uninspected = List.of();

  private void watch(double seconds, double fps, DoubleFunction<Mat> scene) {
    watch(seconds, fps, scene, _ -> false);
  }

  private void watch(
      double seconds, double fps, DoubleFunction<Mat> scene, DoublePredicate frozen) {
    Core.setRNGSeed(1);
    try (Workers workers = new Workers(1)) {
      WorkingArea area = WorkingArea.of(SIZE, Ignored.NOTHING, workers);
      EventDetector detector =
          new EventDetector(
              area,
              SIZE,
              new EventDetector.Rules(0.5, 0.001, 0.3),
              new AdaptiveSubtractor(area, 0.5));
      int frames = (int) Math.round(seconds * fps);
      byte[] pixels = {};
      for (int i = 0; i < frames; i++) {
        pixels = frozen.test(i / fps) ? pixels : noisy(scene.apply(i / fps));
        detector.offer(new Frame(i, i / fps, pixels), (_, _) -> {});
      }
      Span whole = new Span(0, seconds);
      detector.finish(new Extent(frames, whole, true, List.of()), (_, _) -> {});
      detector.takeEnded().forEach(ended -> events.add(ended.event()));
      uninspected = detector.account().uninspected(whole);
    }
  }

  private static byte[] noisy(Mat picture) {
    try (Mats mats = new Mats()) {
      Mat noise = mats.own(new Mat(mats.own(picture).size(), CvType.CV_16SC3));
      Core.randn(mats.own(noise.reshape(1)), 0, 2);
      Core.add(picture, noise, picture, mats.empty(), CvType.CV_8U);
      return Pictures.bytes(picture);
    }
  }

  private static Mat with(boolean object, double x) {
    Mat picture = SCENE.clone();
    if (object) {
      Scenes.drawObject(picture, new Rect((int) x, PLACE.y(), PLACE.width(), PLACE.height()));
    }
    return picture;
  }

  private static Mat lit(Mat picture, double gain) {
    picture.convertTo(picture, -1, gain);
    return picture;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 1, 5, 60})
  void aCrossingIsOneEventAtAnyFrameRate(double fps) {
    watch(20, fps, time -> with(time >= 8 && time < 14, 25 * (time - 8)));
    assertThat(events).extracting(Event::kind).containsExactly(Event.Kind.CHANGED);
    assertThat(events.getFirst().start()).isCloseTo(8, within(0.2));
    assertThat(uninspected).isEmpty();
  }

  @Test
  void oneFrameOfATimeLapseIsAnEvent() {
    watch(2400, 1 / 60.0, time -> with(Math.abs(time - 1800) < 1, 80));
    assertThat(events).extracting(Event::start).containsExactly(1800.0);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 3, 8})
  void whatArrivesAndStaysIsAdded(double arrival) {
    watch(15, 10, time -> with(time >= arrival, PLACE.x()));
    assertThat(events)
        .extracting(Event::kind, Event::start)
        .containsExactly(tuple(Event.Kind.ADDED, arrival));
    assertThat(events.getFirst().bestBox().overlap(PLACE)).isGreaterThan(0.7);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 3, 8})
  void whatWasThereAtFirstAndGoesIsRemoved(double departure) {
    watch(20, 10, time -> with(time < departure, PLACE.x()));
    assertThat(events)
        .extracting(Event::kind, Event::start)
        .containsExactly(tuple(Event.Kind.REMOVED, departure));
  }

  @ParameterizedTest
  @ValueSource(doubles = {30, 170})
  void whatIsLeftAndLaterTakenIsBothEvenOnceAbsorbed(double departure) {
    watch(departure + 10, 3, time -> with(time >= 12 && time < departure, PLACE.x()));
    assertThat(events)
        .extracting(Event::kind)
        .containsExactlyInAnyOrder(Event.Kind.ADDED, Event.Kind.REMOVED);
  }

  @Test
  void aThingThatCreepsFromTheStartIsFound() {
    watch(12, 10, time -> with(true, 60 + 2 * time));
    assertThat(events).isNotEmpty();
  }

  @Test
  void aLightHidesNobodyEvenIfTheyStandStill() {
    watch(20, 5, time -> lit(with(time >= 8, PLACE.x()), time >= 8 ? 1 : 0.35));
    assertThat(events).singleElement().matches(event -> event.bestBox().overlap(PLACE) > 0.5);
    assertThat(uninspected).isEmpty();
  }

  @Test
  void aShadowIsNotInTheBox() {
    watch(
        12,
        10,
        time -> {
          Mat picture = with(time >= 8, PLACE.x());
          lit(picture.submat(new Rect(104, 60, 70, 40)), time >= 8 ? 0.5 : 1);
          return picture;
        });
    assertThat(events).singleElement().matches(event -> event.bestBox().overlap(PLACE) > 0.5);
  }

  @Test
  void tenQuietMinutesOfDriftingDaylightAreClear() {
    watch(600, 2, time -> lit(with(false, 0), 1 + 0.3 * Math.sin(time / 100)));
    assertThat(events).isEmpty();
    assertThat(uninspected).isEmpty();
  }

  @Test
  void aFrozenFeedIsUninspectedAndNoEvent() {
    watch(20, 10, _ -> with(false, 0), time -> time > 8 && time < 14);
    assertThat(events).isEmpty();
    assertThat(uninspected)
        .singleElement()
        .satisfies(gap -> {
          assertThat(gap.reason()).isEqualTo(Uninspected.Reason.FROZEN);
          assertThat(gap.lostSeconds()).isCloseTo(6, within(0.6));
        });
  }

  @Test
  void aLensThatIsSlowlyBlindedIsAnEventAndUninspected() {
    watch(
        60,
        3,
        time -> {
          Mat picture = with(false, 0);
          Imgproc.GaussianBlur(picture, picture, new Size(), 0.1 + time / 5);
          return picture;
        });
    assertThat(events).anyMatch(event -> event.bestBox().area() == SIZE.area());
    assertThat(uninspected.getLast()).matches(gap -> gap.start() < 45 && gap.end() == 60);
  }

  @Test
  void aLensThatIsCoveredFromTheStartIsUninspected() {
    watch(10, 5, _ -> with(false, 0).setTo(Scalar.all(128)));
    assertThat(uninspected).extracting(Uninspected::lostSeconds).containsExactly(10.0);
  }

  @Test
  void aTurnedCameraIsUninspectedUntilItIsTurnedBack() {
    Mat elsewhere = Scenes.texture(9, SIZE);
    watch(50, 5, time -> time >= 10 && time < 30 ? elsewhere.clone() : with(false, 0));
    assertThat(events).filteredOn(event -> event.bestBox().area() == SIZE.area()).hasSize(2);
    assertThat(uninspected.getFirst().start()).isBetween(10.0, 11.0);
    assertThat(uninspected.stream().mapToDouble(Uninspected::lostSeconds).sum())
        .isBetween(20.0, 23.0);
  }

  @Test
  void eventsThatAreCloseInTimeAreOneIncident() {
    List<Event> three =
        List.of(
            new Event(1, Event.Kind.CHANGED, 4, 5, 1, 0, List.of()),
            new Event(2, Event.Kind.CHANGED, 0, 10, 1, 0, List.of()),
            new Event(3, Event.Kind.CHANGED, 15, 16, 1, 0, List.of()));
    assertThat(Incident.of(three, 5))
        .containsExactly(
            new Incident(1, 0, 10, List.of(2, 1)), new Incident(2, 15, 16, List.of(3)));
    assertThat(Incident.of(three, 5.1)).hasSize(1);
  }
}
