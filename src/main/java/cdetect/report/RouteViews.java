package cdetect.report;

import static java.util.Objects.requireNonNull;

import cdetect.evaluation.RouteScores;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Uninspected;
import cdetect.route.RoutePipeline;
import cdetect.route.compression.Traversal;
import cdetect.route.inspection.FrameResult;
import cdetect.route.inspection.Preview;
import cdetect.video.Fetcher;
import cdetect.work.Workers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opencv.core.Mat;

/** Writes the best frame of each event and each miss, large enough to look at. */
public record RouteViews(ResultFolder folder, RoutePipeline.Result result, double threshold) {
  public void write(Report report, List<RouteScores.Miss> misses) {
    Set<Integer> ids =
        Views.shown(result.events()).stream().map(Event::id).collect(Collectors.toSet());
    List<Event> cards =
        Stream.concat(
                result.events().stream().filter(event -> ids.contains(event.id())),
                result.doubtful().stream())
            .toList();
    Stream<Box> missed =
        misses.stream().limit(Views.MOST).map(RouteScores.Miss::bestBox).filter(Objects::nonNull);
    Set<Integer> viewed =
        Stream.concat(cards.stream().map(Event::bestBox), missed)
            .map(Box::frame)
            .collect(Collectors.toSet());
    Map<Integer, List<Event>> events =
        report.events().stream().collect(Collectors.groupingBy(Event::bestFrame));
    List<FrameResult> frames =
        result.frames().stream()
            .filter(frame ->
                viewed.contains(frame.match().target())
                    || events.containsKey(frame.match().target()))
            .toList();
    Workers workers = result.stages().workers();
    workers.forEach(
        frames.size(),
        i -> {
          int frame = frames.get(i).match().target();
          write(frames.get(i), viewed.contains(frame), events.getOrDefault(frame, List.of()));
        });
    workers.forEach(cards.size(), i -> new Loops(folder, result).write(cards.get(i)));
    try (Mats mats = new Mats()) {
      folder.write(
          Views.FRAME,
          Pictures.encode(
              mats.own(picture(result.target(), result.target().keys().getFirst().number())),
              ".jpg"));
    }
    GapViews gaps = new GapViews(folder, report);
    gaps.write(Uninspected.Role.TARGET, result.target());
    gaps.write(Uninspected.Role.REFERENCE, result.reference());
  }

  private void write(FrameResult frame, boolean viewed, List<Event> events) {
    try (Mats mats = new Mats()) {
      Mat after = mats.own(picture(result.target(), frame.match().target()));
      Mat before =
          mats.own(
              picture(
                  result.references().get(frame.referenceIndex()),
                  requireNonNull(frame.match().reference())));
      Preview preview = frame.preview();
      Mat moved =
          preview == null
              ? before
              : mats.own(
                  preview.projection().referenceOnTarget(before, Pictures.resolution(after)));
      if (viewed) {
        Views.write(folder, frame.match().target(), moved, after, threshold);
      }
      events.forEach(event -> Tickets.write(folder, event, result.target().video(), moved, after));
    }
  }

  private static Mat picture(Traversal pass, int frame) {
    try (Fetcher fetcher =
        pass.fetch(new int[] {frame}, pass.video().size().atMost(Views.PIXELS))) {
      return fetcher.next();
    }
  }
}
