package cdetect.history;

import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.route.RoutePipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a route before a patrol: the last result's open events, and the accepted
 * changes.
 */
public record RouteHistory(@Nullable EarlierResult previous, List<Remembered> accepted) {
  /** A patrol's events with their status, and the earlier ones that are not among them. */
  public record Review(
      List<Event> events,
      List<Remembered> gone,
      List<Remembered> unchecked,
      List<String> warnings) {}

  public static RouteHistory read(@Nullable Path previous, @Nullable Path accepted) {
    return new RouteHistory(
        previous == null ? null : EarlierResult.read(previous),
        accepted == null ? List.of() : Decisions.read(accepted));
  }

  /** {@code events} are the patrol's, each as new. */
  public Review review(RoutePipeline.Result patrol, List<Event> events) {
    Map<Integer, Event> byId = new LinkedHashMap<>();
    events.forEach(event -> byId.put(event.id(), event));
    Review review =
        new Review(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    List<Remembered> open = previous != null && previous.isOfARoute() ? previous.open() : List.of();
    List<Recognition.Outcome> decided = recognise(patrol, accepted);
    List<Recognition.Outcome> earlier = recognise(patrol, open);
    for (int i = 0; i < open.size(); i++) {
      mark(byId, earlier.get(i), open.get(i), Event.Status.KNOWN);
      if (earlier.get(i).same().isEmpty()) {
        (earlier.get(i).gone() ? review.gone() : review.unchecked()).add(open.get(i));
      }
    }
    for (int i = 0; i < accepted.size(); i++) {
      mark(byId, decided.get(i), accepted.get(i), Event.Status.ACCEPTED);
      if (!decided.get(i).onRoute()) {
        review
            .warnings()
            .add(accepted.get(i).picture() + ": this accepted place is not found in the reference");
      }
    }
    if (isElsewhere(decided)) {
      throw Failure.usage(
          "--accepted "
              + accepted.getFirst().folder()
              + " is for another route: the reference shows none of its places");
    }
    if (previous != null && (!previous.isOfARoute() || isElsewhere(earlier))) {
      review
          .warnings()
          .add("--previous " + previous.folder() + " is not of this route, so every change is new");
      review.unchecked().clear();
    }
    review.events().addAll(byId.values());
    return review;
  }

  private static boolean isElsewhere(List<Recognition.Outcome> outcomes) {
    return !outcomes.isEmpty() && outcomes.stream().noneMatch(Recognition.Outcome::onRoute);
  }

  private static List<Recognition.Outcome> recognise(
      RoutePipeline.Result patrol, List<Remembered> changes) {
    Recognition.Outcome[] outcomes = new Recognition.Outcome[changes.size()];
    patrol
        .stages()
        .workers()
        .forEach(outcomes.length, i -> outcomes[i] = new Recognition(patrol).of(changes.get(i)));
    return List.of(outcomes);
  }

  private static void mark(
      Map<Integer, Event> events,
      Recognition.Outcome outcome,
      Remembered earlier,
      Event.Status status) {
    for (Event same : outcome.same()) {
      events.computeIfPresent(
          same.id(),
          (_, event) ->
              event.edit(draft -> {
                // What has come to an accepted place was first seen tonight.
                if (draft.status == Event.Status.NEW && !earlier.anyChange()) {
                  draft.firstSeen = earlier.event().firstSeen();
                }
                draft.status = status;
              }));
    }
  }
}
