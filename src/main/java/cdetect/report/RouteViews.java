package cdetect.report;

import static java.util.Objects.requireNonNull;

import cdetect.evaluation.RouteScores;
import cdetect.imaging.Mats;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.route.RoutePipeline;
import cdetect.route.inspection.FrameResult;
import cdetect.route.spatial.Projection;
import cdetect.video.Fetcher;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opencv.core.Mat;

/** Writes the best frame of each event and each miss, large enough to look at. */
public record RouteViews(ResultFolder folder, RoutePipeline.Result result, double threshold) {
  public void write(Report report, List<RouteScores.Miss> misses) {
    Stream<Box> found = Views.shown(report.events()).stream().map(Event::bestBox);
    Stream<Box> missed =
        misses.stream().limit(Views.MOST).map(RouteScores.Miss::bestBox).filter(Objects::nonNull);
    Set<Integer> wanted = Stream.concat(found, missed).map(Box::frame).collect(Collectors.toSet());
    List<FrameResult> frames =
        result.frames().stream().filter(frame -> wanted.contains(frame.match().target())).toList();
    Resolution size = result.target().video().size().atMost(Views.PIXELS);
    try (Fetcher targets =
            result
                .target()
                .fetch(frames.stream().mapToInt(frame -> frame.match().target()).toArray(), size);
        Fetcher references =
            result
                .reference()
                .fetch(
                    frames.stream()
                        .mapToInt(frame -> requireNonNull(frame.match().reference()))
                        .toArray(),
                    result.reference().video().size().atMost(Views.PIXELS))) {
      for (FrameResult frame : frames) {
        try (Mats mats = new Mats()) {
          List<Mat> pictures = result.stages().workers().both(references::next, targets::next);
          pictures.forEach(mats::own);
          Projection projection = frame.projection();
          Mat before =
              projection == null
                  ? pictures.getFirst()
                  : mats.own(projection.referenceOnTarget(pictures.getFirst(), size));
          Views.write(folder, frame.match().target(), before, pictures.getLast(), threshold);
        }
      }
    }
  }
}
