package cdetect.report;

import cdetect.evaluation.RouteScores;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Match;
import cdetect.route.Route;
import cdetect.route.compression.Traversal;
import cdetect.route.inspection.Look;
import cdetect.route.spatial.Overlay;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Registers the best frame of each event and each miss again, large enough to look at. */
public record RouteViews(ResultFolder folder, Route route, Traversal reference, Traversal target) {
  public void write(Route.Result result, List<RouteScores.Miss> misses) {
    Stream<Box> found = Views.shown(result.events()).stream().map(Event::bestBox);
    Stream<Box> missed =
        misses.stream().limit(Views.MOST).map(RouteScores.Miss::bestBox).filter(Objects::nonNull);
    Set<Integer> frames = Stream.concat(found, missed).map(Box::frame).collect(Collectors.toSet());
    List<Match> matches =
        result.matches().stream().filter(match -> frames.contains(match.target())).toList();
    route
        .withPixels(Views.PIXELS)
        .<Look>forEachOverlay(reference, target, matches, this::write, look -> {});
  }

  private Look write(Look look, Overlay overlay) {
    Views.write(
        folder, look.match().target(), overlay.reference(), overlay.target(), route.threshold());
    return look;
  }
}
