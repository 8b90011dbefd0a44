package cdetect.jobs;

import static java.util.Objects.requireNonNull;

import cdetect.evaluation.Figures;
import cdetect.evaluation.RouteScores;
import cdetect.evaluation.Truth;
import cdetect.evaluation.TruthFile;
import cdetect.imaging.Ignored;
import cdetect.imaging.OpenCv;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Options;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Span;
import cdetect.model.Verdict;
import cdetect.report.MapWriter;
import cdetect.report.ResultFolder;
import cdetect.report.ReviewVideo;
import cdetect.report.Views;
import cdetect.route.Inspection;
import cdetect.route.Look;
import cdetect.route.Route;
import cdetect.route.compression.Fixtures;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.Traversal;
import cdetect.storage.Build;
import cdetect.storage.Json;
import cdetect.video.Extent;
import cdetect.video.Video;
import cdetect.work.Progress;
import cdetect.work.Stopwatch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A moving-camera run. */
final class RouteJob extends Job {
  private static final double REFERENCE_KEYS_PER_SECOND = 5;
  private static final double TARGET_KEYS_PER_SECOND = 2;

  /** With less of the target than this matched, the videos are of different places. */
  private static final double LEAST_IN_COMMON = 0.1;

  private final Path referencePath;
  private final Path targetPath;
  private final RouteStages stages;
  private final List<String> ignoredRegions;
  private final double fps;
  private final Span referenceSpan;
  private final Span targetSpan;
  private final double minCoverage;

  RouteJob(Options options) {
    super(Mode.RUN, options);
    referencePath = options.require(Catalog.REF);
    targetPath = options.require(Catalog.TARGET);
    stages = new RouteStages(settings);
    ignoredRegions = settings.ignoredRegions();
    fps = settings.fps(referencePath, targetPath);
    referenceSpan = settings.span(Catalog.REF_START, Catalog.REF_END);
    targetSpan = settings.span(Catalog.START, Catalog.END);
    minCoverage = settings.get(Catalog.MIN_COVERAGE);
  }

  @Override
  List<String> sources(Session session) {
    Stream<String> inputs =
        Stream.of(
                Video.filesOf(referencePath), Video.filesOf(targetPath), options.all(Catalog.TRUTH))
            .map(session::checksum);
    return Stream.concat(
            Stream.concat(inputs, Stream.of("tables " + options.isSet(Catalog.TABLES))),
            stages.load(session).stream())
        .toList();
  }

  @Override
  public Outcome run(Session session, ResultFolder folder) {
    Stopwatch watch = new Stopwatch();
    Video[] videos = new Video[2];
session.workers().forEach(2, task -> {
if (task == 0) {
videos[0] = open(referencePath, referenceSpan);
videos[1] = open(targetPath, targetSpan);
OpenCv.load();
} else if (Files.exists(referencePath) && Files.exists(targetPath)) {
stages.warmUp();
}
});
Video referenceVideo = videos[0];
Video targetVideo = videos[1];
    Ignored ignored = Ignored.of(ignoredRegions, targetVideo.size());
    Optional<TruthFile> truthFile = options.find(Catalog.TRUTH).map(TruthFile::new);
    truthFile.ifPresent(file -> file.checkSize(targetVideo.size()));
    stages.load(session);
    watch.lap("loading");

    String recipe =
        Json.line(
            List.of(
                session.checksum(referenceVideo.files()),
                fps,
                referenceSpan.toString(),
                ignored.checksum(),
                stages.compression(session), Build.checksum()));
    Progress[] parts = Progress.inParts(session.progress(), "Reading the videos", 2, Math.round(secondsIn(referenceVideo, referenceSpan) + secondsIn(targetVideo, targetSpan)));
Traversal[] passes = new Traversal[2];
// Decoding one video is serial, so the two are read side by side.
session.workers().forEach(2, i -> passes[i] = i == 0
? session.references().get(recipe, referenceVideo, !options.isSet(Catalog.NO_CACHE), () -> stages.compressor(session, ignored, REFERENCE_KEYS_PER_SECOND).compress(referenceVideo, referenceSpan, parts[i]))
: stages.compressor(session, ignored, TARGET_KEYS_PER_SECOND).compress(targetVideo, targetSpan, parts[i]));
Traversal reference = passes[0];
Traversal target = passes[1];
watch.lap("compression");
    Optional<Truth> truth =
        truthFile.map(
            file ->
                file.fitted(
                    targetVideo.size(), target.timeline().extent(), reference.timeline().extent()));

    MapWriter maps = new MapWriter(folder, targetVideo.size());
    Route route = stages.route(session, Fixtures.addTo(ignored, reference, target));
    Route.Result result = route.run(reference, target, maps, session.progress(), watch);
    List<Report.Frame> frames =
        result.looks().stream()
            .map(look -> maps.describe(look, reference.timeline(), target.timeline()))
            .toList();

    Optional<RouteScores> scores =
        truth.map(
            known ->
                RouteScores.of(
                    folder.workPath(), frames, result.events(), reference.keyNumbers(), known));
    if (options.isSet(Catalog.TABLES)) {
      scores
          .orElseThrow()
          .figures()
          .group(
              Figures.TABLES,
              new TableStudy(stages, session, ignored)
                  .run(
                      reference,
                      target,
                      result.looks().stream().map(Look::match).toList(),
                      truth.orElseThrow()));
      watch.lap("tables");
    }
    writeViews(folder, route, reference, target, result, scores);
    watch.lap("report");
    Report report = report(session, reference, target, result, frames, watch);
    if (writesVideo) {
      new ReviewVideo(folder, report, targetVideo.size())
          .write(reference, target, session.progress());
    }
    return finish(folder, report, scores.map(RouteScores::figures), scores);
  }

  /** Registers the best frame of each event and each miss again, large enough to look at. */
  private static void writeViews(
      ResultFolder folder,
      Route route,
      Traversal reference,
      Traversal target,
      Route.Result result,
      Optional<RouteScores> scores) {
    Set<Integer> frames =
        Stream.concat(
                Views.shown(result.events()).stream().map(Event::bestBox),
                scores.stream()
                    .flatMap(known -> known.missed().stream())
                    .limit(Views.MOST)
                    .map(RouteScores.Miss::bestBox))
            .filter(Objects::nonNull)
            .map(Box::frame)
            .collect(Collectors.toSet());
    route
        .withPixels(Views.PIXELS)
        .<Look>forEachOverlay(
            reference,
            target,
            result.looks().stream()
                .map(Look::match)
                .filter(match -> frames.contains(match.target()))
                .toList(),
            (look, overlay) -> {
              Views.write(
                  folder,
                  look.match().target(),
                  overlay.reference(),
                  overlay.target(),
                  route.threshold());
              return look;
            },
            look -> {});
  }

  private Video open(Path path, Span span) {
    Video video = Video.open(path, fps);
    if (secondsIn(video, span) > Video.MAX_SECONDS) {
      throw Video.tooLong(path);
    }
    return video;
  }

  

  private Report report(
      Session session,
      Traversal reference,
      Traversal target,
      Route.Result result,
      List<Report.Frame> frames,
      Stopwatch watch) {
    Inspection inspection = Inspection.of(reference, target, result.looks());
    Map<String, Report.Input> inputs = new LinkedHashMap<>();
    List<String> problems = new ArrayList<>();
    for (Map.Entry<String, Traversal> pass :
        List.of(Map.entry("reference", reference), Map.entry("target", target))) {
      Video video = pass.getValue().video();
      Extent extent = pass.getValue().timeline().extent();
      inputs.put(pass.getKey(), describe(session, video, extent));
      problems.addAll(damageIn(video, extent));
    }
    long inspected = result.looks().stream().filter(Look::isInspected).count();
    if (inspected == 0
        || (inspected < LEAST_IN_COMMON * result.looks().size()
            && inspection.coverage().least() < LEAST_IN_COMMON
            && requireNonNull(inspection.coverage().reference()) < 0.5)) {
      problems.add(
          targetPath
              + (target.keys().stream().allMatch(KeyFrame::blank)
                  ? ": shows nothing; the lens is covered or the picture is blank"
                  : ": has nothing in common with " + referencePath));
    }
    Verdict verdict =
        Verdict.of(result.events().size(), !problems.isEmpty(), inspection.coverage(), minCoverage);
    return new Report(
        Report.SCHEMA_VERSION,
        verdict,
        inspection.coverage(),
        inputs,
        settings.effective(),
        frames,
        result.events(),
        inspection.uninspected(),
        problems,
        result.warnings(),
        watch.seconds());
  }
}
