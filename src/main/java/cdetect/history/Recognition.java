package cdetect.history;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Resolution;
import cdetect.route.PairComparison;
import cdetect.route.RoutePipeline;
import cdetect.route.inspection.FrameResult;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.Projection;
import cdetect.video.Fetcher;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/**
 * Looks for a remembered change in a patrol. It is the same thing if an event lies at its place,
 * and the comparison finds no difference there between its picture and the patrol's.
 */
final class Recognition {
  /** Frames within this many seconds of the route show a place as its picture does. */
  private static final double NEAR_SECONDS = 1.2;

  private static final int MOST_VIEWS = 3;

  /** Two boxes are at one place if this share of the smaller lies in the other. */
  private static final double SAME_PLACE = 0.4;

  /** An accepted place does not excuse what is this many times as large. */
  private static final double LARGEST = 12;

  /** The mean chance of a change in a box, below which it holds the same thing. */
  private static final double SAME_THING = 0.3;

  /** A box must be compared over this share to be called empty. */
  private static final double SEEN = 0.7;

  private static final Resolution CROP = new Resolution(224, 224);

  /**
   * @param same the patrol's events that are the remembered one
   * @param gone whether its place was inspected, and looks different now
   */
  record Outcome(boolean onRoute, List<Event> same, boolean gone) {}

  private final RoutePipeline.Result patrol;
  private final PairComparison comparison;
  private final Resolution shown;
  private final String referenceSha256;

  Recognition(RoutePipeline.Result patrol) {
    this.patrol = patrol;
    comparison = patrol.stages().comparison(patrol.excused());
    shown = patrol.target().video().size();
    referenceSha256 = patrol.reference().video().checksum();
  }

  Outcome of(Remembered remembered) {
    boolean sameReference = remembered.origin().referenceSha256().equals(referenceSha256);
    if (!Files.exists(remembered.picture())) {
      return new Outcome(sameReference, List.of(), false);
    }
    try (Mats mats = new Mats()) {
      Mat picture = mats.own(Pictures.read(remembered.picture(), Imgcodecs.IMREAD_COLOR));
      Event event = remembered.event();
      Optional<Double> place =
          Optional.ofNullable(
                  sameReference
                      ? remembered.origin().referenceTimes().get(event.bestFrame())
                      : null)
              .or(() ->
                  new PlaceRecognition(patrol.reference(), patrol.stages(), comparison)
                      .locate(picture, event.bestBox(), remembered.origin().size()));
      int[] near = place.map(this::framesNear).orElse(new int[0]);
      return near.length > 0
          ? fromNear(remembered, picture, near)
          : new Outcome(
              sameReference || place.isPresent(),
              sameReference ? fromAfar(remembered, picture) : List.of(),
              false);
    }
  }

  private Stream<FrameResult> placed() {
    return patrol.frames().stream().filter(frame -> frame.isInspected() && frame.place() != null);
  }

  private double placeOf(FrameResult frame) {
    return patrol.reference().timeline().time(requireNonNull(frame.place()));
  }

  private int[] framesNear(double place) {
    return placed()
        .filter(frame -> Math.abs(placeOf(frame) - place) <= NEAR_SECONDS)
        .sorted(Comparator.comparingDouble(frame -> Math.abs(placeOf(frame) - place)))
        .limit(MOST_VIEWS)
        .mapToInt(frame -> frame.match().target())
        .toArray();
  }

  private Outcome fromNear(Remembered remembered, Mat picture, int[] frames) {
    List<Double> differences = new ArrayList<>();
    try (Mats mats = new Mats();
        Fetcher pictures = patrol.target().fetch(frames, shown.atMost(comparison.pixels()))) {
      for (int frame : frames) {
        PairComparison.Difference found =
            comparison
                .between(picture, mats.own(pictures.next()), comparison.registrar())
                .orElse(null);
        if (found == null) {
          continue;
        }
        Box place = projected(remembered, found.projection(), frame);
        Grid map = found.comparison().map();
        Predicate<Box> isSame =
            box ->
                box.frame() == frame
                    && box.shareOfSmaller(place) > SAME_PLACE
                    && (remembered.anyChange()
                        ? box.area() < LARGEST * place.area()
                        : Math.max(map.meanIn(box, shown), map.meanIn(place, shown)) < SAME_THING);
        List<Event> same =
            patrol.events().stream()
                .filter(event -> event.boxes().stream().anyMatch(isSame))
                .toList();
        if (!same.isEmpty()) {
          return new Outcome(true, same, false);
        }
        if (found.comparison().compared().meanIn(place, shown) > SEEN) {
          differences.add(map.meanIn(place, shown));
        }
      }
    }
    return new Outcome(
        true, List.of(), !differences.isEmpty() && Collections.min(differences) >= SAME_THING);
  }

  private Box projected(Remembered remembered, Projection projection, int frame) {
    Box box = remembered.event().bestBox();
    Resolution size = remembered.origin().size();
    Point from =
        projection.point(
            new Point((double) box.x() / size.width(), (double) box.y() / size.height()));
    Point to =
        projection.point(
            new Point(
                (double) (box.x() + box.width()) / size.width(),
                (double) (box.y() + box.height()) / size.height()));
    return new Box(
        frame,
        (int) (from.x * shown.width()),
        (int) (from.y * shown.height()),
        (int) Math.max(1, (to.x - from.x) * shown.width()),
        (int) Math.max(1, (to.y - from.y) * shown.height()));
  }

  /**
   * For a patrol that did not come as close: the events that lay where it did, and whose crops
   * agree.
   */
  private List<Event> fromAfar(Remembered remembered, Mat picture) {
    Map<Integer, Double> places =
        placed().collect(Collectors.toMap(frame -> frame.match().target(), this::placeOf));
    return patrol.events().stream()
        .filter(event ->
            event.boxes().stream()
                .anyMatch(box -> wasThere(remembered, box, places.get(box.frame()))))
        .filter(event -> remembered.anyChange() || cropsAgree(remembered, picture, event.bestBox()))
        .toList();
  }

  private boolean wasThere(Remembered remembered, Box box, @Nullable Double place) {
    // Two passes differ by more than a distant box is wide.
    Box around = box.widened(Math.max(box.width(), shown.width() / 12));
    return place != null
        && remembered.event().boxes().stream()
            .filter(old ->
                Math.abs(
                        remembered.origin().referenceTimes().getOrDefault(old.frame(), -9.0)
                            - place)
                    < NEAR_SECONDS / 2)
            .map(old -> old.scaled(remembered.origin().size(), shown))
            .anyMatch(old ->
                old.shareOfSmaller(around) > SAME_PLACE
                    && Math.abs(Math.log(old.area() / box.area())) < 1);
  }

  private boolean cropsAgree(Remembered remembered, Mat picture, Box box) {
    try (Mats mats = new Mats();
        Fetcher frame = patrol.target().fetch(new int[] {box.frame()}, shown)) {
      Box old =
          remembered
              .event()
              .bestBox()
              .scaled(remembered.origin().size(), Pictures.resolution(picture));
      Resolution coarser =
          new Resolution(
              3 * Math.min(old.width(), box.width()), 3 * Math.min(old.height(), box.height()));
      return comparison
          .ignoringNothing()
          .between(
              crop(picture, old, coarser, mats),
              crop(mats.own(frame.next()), box, coarser, mats),
              Overlay::asIs)
          .filter(found ->
              found.comparison().map().meanIn(new Box(0, 1, 1, 1, 1), new Resolution(3, 3))
                  < SAME_THING)
          .isPresent();
    }
  }

  /** A box and as much again on each side, with no more detail than a size has. */
  private static Mat crop(Mat picture, Box box, Resolution detail, Mats mats) {
    Mat part = mats.empty();
    Point centre = new Point(box.x() + box.width() / 2.0, box.y() + box.height() / 2.0);
    Imgproc.getRectSubPix(picture, new Size(3 * box.width(), 3 * box.height()), centre, part);
    return mats.own(Pictures.resized(mats.own(Pictures.resized(part, detail)), CROP));
  }
}
