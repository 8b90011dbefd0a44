package cdetect.jobs;

import cdetect.evaluation.Figures;
import cdetect.evaluation.MaskTruth;
import cdetect.evaluation.RouteScores;
import cdetect.imaging.Ignored;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Option;
import cdetect.jobs.settings.Options;
import cdetect.jobs.settings.Settings;
import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Span;
import cdetect.model.Words;
import cdetect.report.ResultFolder;
import cdetect.report.Review;
import cdetect.storage.Build;
import cdetect.storage.Checksums;
import cdetect.storage.Inputs;
import cdetect.storage.Json;
import cdetect.video.Extent;
import cdetect.video.Video;
import cdetect.work.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run. Making it reads its settings and touches no input. */
public abstract class Job {
  final Options options;
  final Settings settings;
  final boolean writesVideo;
  final List<String> ignoredRegions;

  /** The part of the target to inspect. */
  final Span span;

  final double minCoverage;

  private String portableSettings = "";

  Job(Mode mode, Options options) {
    this.options = options;
    this.settings = new Settings(mode, options);
    this.writesVideo = settings.find(Catalog.WRITE_VIDEO).orElse(false);
    this.ignoredRegions = settings.ignoredRegions();
    this.span = settings.span(Catalog.START, Catalog.END);
    this.minCoverage = settings.get(Catalog.MIN_COVERAGE);
  }

  /** Runs one job for a command line, refusing options that would have no effect. */
  public static Outcome run(Mode mode, Options options, Progress progress) {
    Job job = of(mode, options);
    // What is typed may leave a configuration file's option with nothing to do.
    boolean overridden = options.typed().given().stream().anyMatch(Catalog::isSetting);
    refuse(
        job.unread().stream()
            .filter(option -> !overridden || options.typed().given().contains(option))
            .toList());
    if (options.isSet(Catalog.OVERWRITE) && options.find(Catalog.OUT).isEmpty()) {
      refuse(List.of(Catalog.OVERWRITE));
    }
    try (Session session = new Session(options, progress);
        ResultFolder folder =
            options
                .find(Catalog.OUT)
                .map(out ->
                    ResultFolder.at(
                        out, options.isSet(Catalog.OVERWRITE), new Inputs(job.inputPaths())))
                .orElseGet(ResultFolder::fresh)) {
      return job.run(session, folder);
    }
  }

  public static Job of(Mode mode, Options options) {
    Job job = mode == Mode.RUN ? new RouteJob(options) : new BackgroundJob(options);
    Map<String, Object> portable = job.settings.effective();
    Stream.of(Catalog.MODELS, Catalog.DEVICE, Catalog.PRECISION)
        .map(Option::name)
        .forEach(portable::remove);
    job.portableSettings = Json.line(portable);
    return job;
  }

  public static void refuse(Collection<Option<?>> idle) {
    if (!idle.isEmpty()) {
      throw Failure.usage(
          idle.stream().map(Option::toString).collect(Collectors.joining(" and "))
              + " would have no effect with these inputs and options");
    }
  }

  public abstract Outcome run(Session session, ResultFolder folder);

  /** The settings that were given and have no effect. */
  public List<Option<?>> unread() {
    return settings.unread();
  }

  /** The settings as they were asked for, less those that differ among a cluster's machines. */
  public String portableSettings() {
    return portableSettings;
  }

  /** The files of each video, truth and mask. One that cannot be listed stands for itself. */
  public List<List<Path>> inputFiles() {
    return Stream.of(
            recordings().map(path -> listed(path, Video::filesOf)),
            options.all(Catalog.TRUTH).stream()
                .map(path ->
                    listed(
                        path,
                        truth ->
                            Files.isDirectory(truth)
                                ? MaskTruth.read(truth).files()
                                : List.of(truth))),
            Stream.of(drawnRegions()))
        .flatMap(Function.identity())
        .toList();
  }

  /** Every file and folder that the run reads. */
  public Stream<Path> inputPaths() {
    return Stream.of(
            recordings(),
            options.all(Catalog.CONFIG).stream(),
            inputFiles().stream().flatMap(List::stream))
        .flatMap(Function.identity());
  }

  private Stream<Path> recordings() {
    return Stream.of(Catalog.REF, Catalog.TARGET, Catalog.INPUT)
        .flatMap(option -> options.all(option).stream());
  }

  private List<Path> drawnRegions() {
    return options.all(Catalog.IGNORE).stream().filter(Ignored::isImage).map(Path::of).toList();
  }

  private static List<Path> listed(Path input, Function<Path, List<Path>> lister) {
    try {
      return lister.apply(input);
    } catch (Failure e) {
      return List.of(input); // The run says what is wrong with it.
    }
  }

  /** Checksums of the inputs and weights. */
  abstract List<String> sources(Session session);

  /**
   * Changes when anything does that shapes the result: inputs, settings, weights, or cdetect
   * itself.
   */
  public String fingerprint(Session session) {
    List<String> sources = sources(session);
    return Checksums.of(
        Json.line(
            List.of(
                sources,
                session.checksum(drawnRegions()),
                settings.effective(),
                Build.checksum())));
  }

  /** Writes what every result has, the report last. */
  Outcome finish(
      ResultFolder folder, Report report, Optional<Figures> figures, Optional<RouteScores> scores) {
    Report brief =
        report.withEvents(report.events().stream().map(Event::withOnlyItsBestBox).toList());
    Map<String, Object> metrics = figures.map(Figures::toMetrics).orElse(Map.of());
    if (figures.isPresent()) {
      Json.write(folder.workPath().resolve(ResultFolder.METRICS), metrics);
    }
    new Review(folder, brief).write(metrics, scores);
    folder.commit(report);
    return new Outcome(folder.path(), brief, metrics);
  }

  /** How much of a span a video says that it has; 0 if it does not say. */
  static double secondsIn(Video video, Span span) {
    return Math.max(0, Math.min(span.end(), video.declaredDuration()) - span.start());
  }

  static Report.Input describe(Session session, Video video, Extent extent) {
    return new Report.Input(
        video.path().toAbsolutePath().normalize().toString(),
        session.checksum(video.files()),
        video.size().width(),
        video.size().height(),
        extent.frames(),
        Words.round(extent.span().end()));
  }

  /** One line if the target is the reference itself. Two laps in one file are not. */
  List<String> selfComparison(Session session, Video reference, Span referenceSpan, Video target) {
    boolean overlap = referenceSpan.start() < span.end() && span.start() < referenceSpan.end();
    return overlap && session.checksum(reference.files()).equals(session.checksum(target.files()))
        ? List.of(
            target.path()
                + " is the same recording as the reference, so it says nothing of what has changed since")
        : List.of();
  }

  /** One line for a video that has damage; none otherwise. */
  static List<String> damageIn(Video video, Extent extent) {
    double lost = extent.damaged().stream().mapToDouble(Span::length).sum();
    return extent.damaged().stream()
        .limit(1)
        .map(first ->
            video.path()
                + ": damaged or cut short; "
                + Words.decimal(lost, 1)
                + " s could not be read, the first at "
                + Words.clock(first.start()))
        .toList();
  }
}
