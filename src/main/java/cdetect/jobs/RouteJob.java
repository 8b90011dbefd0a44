package cdetect.jobs;

import cdetect.evaluation.Figures;
import cdetect.evaluation.RouteScores;
import cdetect.evaluation.Truth;
import cdetect.evaluation.TruthFile;
import cdetect.imaging.Ignored;
import cdetect.imaging.OpenCv;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Options;
import cdetect.model.Masked;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Verdict;
import cdetect.report.MapWriter;
import cdetect.report.ResultFolder;
import cdetect.report.ReviewVideo;
import cdetect.report.RouteViews;
import cdetect.route.Route;
import cdetect.route.compression.StaticMask;
import cdetect.route.compression.Traversal;
import cdetect.route.inspection.Inspection;
import cdetect.storage.Json;
import cdetect.storage.Shelf;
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
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A moving-camera run. */
final class RouteJob extends Job {
  private static final double REFERENCE_KEYS_PER_SECOND = 4;
  private static final double TARGET_KEYS_PER_SECOND = 2;

  private final Path referencePath;
  private final Path targetPath;
  private final RouteStages stages;
  private final double fps;
  private final Span referenceSpan;

  RouteJob(Options options) {
    super(Mode.RUN, options);
    referencePath = options.require(Catalog.REF);
    targetPath = options.require(Catalog.TARGET);
    stages = new RouteStages(settings);
    fps = settings.fps(referencePath, targetPath);
    referenceSpan = settings.span(Catalog.REF_START, Catalog.REF_END);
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
    List<Video> videos = open(session);
    Resolution shown = videos.get(1).size();
    Ignored ignored = Ignored.of(ignoredRegions, shown);
    Optional<TruthFile> truthFile = options.find(Catalog.TRUTH).map(TruthFile::new);
    truthFile.ifPresent(file -> file.checkSize(shown));
    stages.load(session);
    watch.lap("loading");

    Shelf shelf = options.isSet(Catalog.NO_CACHE) ? Shelf.NONE : References.shelf();
    List<Traversal> passes = compress(session, shelf, videos.get(0), videos.get(1), ignored);
    Traversal reference = passes.get(0);
    Traversal patrol = passes.get(1);
    Optional<Truth> truth =
        truthFile.map(
            file -> file.fitted(shown, patrol.timeline().extent(), reference.timeline().extent()));
    watch.lap("compression");

    MapWriter maps = new MapWriter(folder, shown);
    Ignored excused = StaticMask.withShared(ignored, reference, patrol);
    Route route = stages.route(session, shelf, StaticMask.withOverlays(excused, reference, patrol));
    Route.Result result = route.run(reference, patrol, maps, session.progress(), watch);
    Traversal target = result.target();
    List<Report.Frame> frames =
        result.looks().stream()
            .map(look -> maps.describe(look, reference.timeline(), target.timeline()))
            .toList();

    Optional<RouteScores> scores =
        truth.map(known ->
            RouteScores.of(
                folder.workPath(), frames, result.events(), reference.keyNumbers(), known));
    if (options.isSet(Catalog.TABLES)) {
      Figures cells =
          new TableStudy(stages, session, ignored)
              .run(reference, target, result.matches(), truth.orElseThrow());
      scores.orElseThrow().figures().group(Figures.TABLES, cells);
      watch.lap("tables");
    }
    new RouteViews(folder, route, reference, target)
        .write(result, scores.map(RouteScores::missed).orElse(List.of()));
    watch.lap("report");
    Report report = report(session, reference, result, frames, ignored, excused, watch);
    if (writesVideo) {
      new ReviewVideo(folder, report, shown).write(reference, target, session.progress());
    }
    return finish(folder, report, scores.map(RouteScores::figures), scores);
  }

  /** Opens the reference and the target, while another thread starts PyTorch. */
  private List<Video> open(Session session) {
    List<Video> videos = new ArrayList<>();
    session
        .workers()
        .forEach(
            2,
            task -> {
              if (task == 0) {
                videos.addAll(List.of(open(referencePath, referenceSpan), open(targetPath, span)));
                OpenCv.load();
              } else if (Files.exists(referencePath) && Files.exists(targetPath)) {
                stages.warmUp();
              }
            });
    return videos;
  }

  private Video open(Path path, Span part) {
    Video video = Video.open(path, fps);
    if (secondsIn(video, part) > Video.MAX_SECONDS) {
      throw Video.tooLong(path);
    }
    return video;
  }

  /** Decoding one video is serial, so the two are read side by side. */
  private List<Traversal> compress(
      Session session, Shelf shelf, Video reference, Video target, Ignored ignored) {
    String recipe =
        Json.line(
            List.of(
                session.checksum(reference.files()),
                fps,
                referenceSpan.toString(),
                ignored.checksum(),
                stages.compression(session)));
    Progress[] parts =
        Progress.inParts(
            session.progress(),
            "Reading the videos",
            2,
            Math.round(secondsIn(reference, referenceSpan) + secondsIn(target, span)));
    Supplier<Traversal> prepare =
        () ->
            stages
                .compressor(session, ignored, REFERENCE_KEYS_PER_SECOND)
                .compress(reference, referenceSpan, parts[0]);
    return session
        .workers()
        .both(
            () -> session.references().get(recipe, reference, shelf, prepare),
            () ->
                stages
                    .compressor(session, ignored, TARGET_KEYS_PER_SECOND)
                    .compress(target, span, parts[1]));
  }

  private Report report(
      Session session,
      Traversal reference,
      Route.Result result,
      List<Report.Frame> frames,
      Ignored ignored,
      Ignored excused,
      Stopwatch watch) {
    Traversal target = result.target();
    Inspection inspection = Inspection.of(reference, target, result.looks(), excused);
    Map<String, Report.Input> inputs = new LinkedHashMap<>();
    List<String> problems = new ArrayList<>();
    for (Map.Entry<String, Traversal> pass :
        List.of(Map.entry("reference", reference), Map.entry("target", target))) {
      Video video = pass.getValue().video();
      Extent extent = pass.getValue().timeline().extent();
      inputs.put(pass.getKey(), describe(session, video, extent));
      problems.addAll(damageIn(video, extent));
    }
    List<String> warnings = new ArrayList<>(result.warnings());
    warnings.addAll(selfComparison(session, reference.video(), referenceSpan, target.video()));
    if (reference.isBlank() && target.isBlank()) {
      warnings.add("both videos are blank, so nothing was inspected");
    } else if (reference.isBlank() || target.isBlank()) {
      problems.add(
          (target.isBlank() ? targetPath : referencePath)
              + ": shows nothing; the lens is covered or the picture is blank");
    } else if (inspection.foundNothingInCommon(result.looks())) {
      problems.add(targetPath + ": has nothing in common with " + referencePath);
    }
    Verdict verdict =
        Verdict.of(result.events().size(), !problems.isEmpty(), inspection.coverage(), minCoverage);
    return new Report(
        Report.SCHEMA_VERSION,
        verdict,
        inspection.coverage(),
        Masked.of(ignored.share(), excused.share() - ignored.share()),
        inputs,
        settings.effective(),
        frames,
        result.events(),
        null,
        inspection.uninspected(),
        problems,
        warnings,
        watch.seconds());
  }
}
