package cdetect.api;

import cdetect.history.Remembered;
import cdetect.history.RouteHistory;
import cdetect.imaging.Ignored;
import cdetect.imaging.OpenCv;
import cdetect.model.Event;
import cdetect.model.Masked;
import cdetect.model.Report;
import cdetect.model.Span;
import cdetect.model.Words;
import cdetect.places.Places;
import cdetect.route.RoutePipeline;
import cdetect.route.compression.Traversal;
import cdetect.route.inspection.FrameResult;
import cdetect.video.Video;
import cdetect.work.Progress;
import cdetect.work.Stopwatch;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One comparison along a route, from its recordings to its report. */
record RouteRun(RouteStages stages, ResultWriter writer, Progress progress) {
  Report run(List<Recording> references, Recording target) {
    RouteOptions options = stages.options;
    Stopwatch watch = new Stopwatch();
    RouteHistory history =
        RouteHistory.read(options.history().previous(), options.history().accepted());
    Path placesFile = options.history().places();
    Places places = placesFile == null ? null : Places.read(placesFile, progress);
    List<Video> before =
        references.stream().map(one -> open(one, options.alignment().referenceSpan())).toList();
    Video now = open(target, options.input().span());
    // Both take a while to start.
    stages
        .workers()
        .both(
            () -> {
              OpenCv.load();
              return "";
            },
            stages::precision);
    Ignored ignored = options.input().ignored(now.size());
    writer.opened(now);
    stages.load();
    watch.lap("loading");

    RoutePipeline.Result result =
        new RoutePipeline(stages, options.comparison().threshold(), progress, watch)
            .run(
                before,
                now,
                ignored,
                (frame, found) -> writer.map(ChangeMap.of(frame, now.size(), found)));
    Annotator annotator = new Annotator(now, options.input().recordedAt());
    RouteHistory.Review review =
        history.review(
            result,
            result.events().stream()
                .map(event -> annotator.asNew(event, place(event, result, places)))
                .toList());
    writer.inspected(result, review);
    watch.lap("history");
    Report.Draft report = report(result, review, ignored);
    report.doubtful =
        result.doubtful().stream()
            .map(event -> annotator.annotated(event, place(event, result, places)))
            .toList();
    annotator.addClocks(report);
    report.seconds = watch.seconds();
    return report.build(options.input().minCoverage());
  }

  private static Event.@Nullable Place place(
      Event event, RoutePipeline.Result result, @Nullable Places places) {
    Integer frame =
        result
            .frames()
            .get(Arrays.binarySearch(result.target().keyNumbers(), event.bestFrame()))
            .place();
    return places == null || frame == null
        ? null
        : places.at(result.reference().timeline().time(frame));
  }

  private Video open(Recording recording, Span part) {
    Video video = recording.open(stages.options.input());
    if (video.secondsIn(part) > Video.MAX_SECONDS) {
      throw Video.tooLong(video.path());
    }
    return video;
  }

  private Report.Draft report(
      RoutePipeline.Result result, RouteHistory.Review review, Ignored ignored) {
    RouteOptions options = stages.options;
    Traversal reference = result.reference();
    Traversal target = result.target();
    Report.Draft report = new Report.Draft();
    report.coverage = result.inspection().coverage();
    report.masked = Masked.of(ignored.share(), result.excused().share() - ignored.share());
    for (int i = 0; i < result.references().size(); i++) {
      Traversal pass = result.references().get(i);
      Reports.addInput(
          report, i == 0 ? "reference" : "reference" + i, pass.video(), pass.timeline().extent());
    }
    Reports.addInput(report, "target", target.video(), target.timeline().extent());
    Reports.addSettings(report, "run", options, options.idle(), reference.video(), target.video());
    report.settings.put("precision", stages.precision());
    report.frames =
        result.frames().stream()
            .map(frame -> describe(frame, result.references().get(frame.referenceIndex()), target))
            .toList();
    report.events = review.events();
    if (options.history().previous() != null) {
      report.gone = review.gone().stream().map(Remembered::event).toList();
      report.unchecked = review.unchecked().stream().map(Remembered::event).toList();
    }
    report.warnings.addAll(review.warnings());
    report.uninspected = result.inspection().uninspected();
    report.warnings.addAll(result.warnings());
    checkInputs(result, report);
    return report;
  }

  private void checkInputs(RoutePipeline.Result result, Report.Draft report) {
    Traversal reference = result.reference();
    Traversal target = result.target();
    Span first = stages.options.alignment().referenceSpan();
    Span second = stages.options.input().span();
    // Two laps in one file are two recordings.
    if (first.start() < second.end()
        && second.start() < first.end()
        && reference.video().checksum().equals(target.video().checksum())) {
      report.warnings.add(
          target.video().path()
              + " is the same recording as the reference, so it says nothing of what has changed since");
    }
    if (reference.isBlank() && target.isBlank()) {
      report.warnings.add("both videos are blank, so nothing was inspected");
    } else if (reference.isBlank() || target.isBlank()) {
      report.problems.add(
          (target.isBlank() ? target : reference).video().path()
              + ": shows nothing; the lens is covered or the picture is blank");
    } else if (result.inspection().foundNothingInCommon(result.frames())) {
      report.problems.add(
          target.video().path() + ": has nothing in common with " + reference.video().path());
    }
  }

  private static Report.Frame describe(FrameResult result, Traversal reference, Traversal target) {
    int frame = result.match().target();
    Integer match = result.match().reference();
    return new Report.Frame(
        frame,
        Words.round(target.timeline().time(frame)),
        match,
        result.referenceIndex(),
        match == null ? null : Words.round(reference.timeline().time(match)),
        Words.round(result.coverage()),
        Words.round(result.confidence()),
        null,
        null);
  }
}
