package cdetect.jobs;

import cdetect.api.ChangeDetector;
import cdetect.api.InputOptions;
import cdetect.evaluation.MaskTruth;
import cdetect.evaluation.Metrics;
import cdetect.evaluation.RouteScores;
import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.report.ResultFolder;
import cdetect.report.Review;
import cdetect.settings.Binder;
import cdetect.settings.Options;
import cdetect.storage.Build;
import cdetect.storage.Checksums;
import cdetect.storage.Inputs;
import cdetect.storage.Json;
import cdetect.video.Video;
import cdetect.work.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run into a result folder. Making it reads its options, and does no work. */
public abstract class Job {
  /** These differ among a cluster's machines, and a result is as good without them. */
  private static final Set<String> LOCAL = Set.of("models", "device", "precision", "no-cache");

  final Options options;
  final JobOptions.Videos videos;
  final @Nullable Path truth;

  Job(Options options) {
    this.options = options;
    videos = options.bind(JobOptions.Videos.DEFAULTS);
    truth = options.bind(JobOptions.Scoring.DEFAULTS).truth();
  }

  public static Job of(Mode mode, Options options) {
    return mode == Mode.RUN ? new RouteJob(options) : new BackgroundJob(options);
  }

  /** Runs one job for a command line, refusing options that would have no effect. */
  public static Outcome run(Mode mode, Options options, Progress progress) {
    Job job = of(mode, options);
    // What is typed may leave a configuration file's option with nothing to do.
    boolean overridden = !mode.settingsAmong(options.typed()).given().isEmpty();
    Options.refuse(
        job.idle().stream().filter((overridden ? options.typed() : options)::has).toList());
    JobOptions.Output output = options.bind(JobOptions.Output.DEFAULTS);
    Path out = output.out();
    Options.refuse(output.overwrite() && out == null ? List.of("overwrite") : List.of());
    try (ChangeDetector detector = options.bind(JobOptions.Execution.DEFAULTS).detector();
        ResultFolder folder =
            out == null
                ? ResultFolder.fresh()
                : ResultFolder.at(out, output.overwrite(), new Inputs(job.inputPaths()))) {
      return job.run(detector, folder, progress);
    }
  }

  public abstract Outcome run(ChangeDetector detector, ResultFolder folder, Progress progress);

  /** The target comes last. */
  abstract List<Path> recordings();

  abstract InputOptions input();

  /** Further files whose content shapes the result. */
  Stream<Path> otherFiles() {
    return Stream.of();
  }

  /** The records whose options shape the result. */
  abstract List<Record> settings();

  /** The options that the others leave with no effect. */
  abstract List<String> idleSettings();

  /** What identifies the networks' weights, which are loaded for that. */
  abstract List<String> weights(ChangeDetector detector, Progress progress);

  /** The names of the options that can have no effect. */
  public List<String> idle() {
    boolean timed = options.has("fps") && recordings().stream().allMatch(Video::isTimed);
    return Stream.concat(idleSettings().stream(), timed ? Stream.of("fps") : Stream.of()).toList();
  }

  public String portableSettings() {
    Map<String, Object> values = new LinkedHashMap<>();
    settings().forEach(record -> values.putAll(Binder.values(record)));
    values.keySet().removeAll(LOCAL);
    values.keySet().removeAll(idleSettings());
    values.put("previous given", options.has("previous"));
    values.putAll(Binder.values(options.bind(JobOptions.TrueMasks.DEFAULTS)));
    return Json.line(values);
  }

  /** The files of each video, truth and mask. One that cannot be listed stands for itself. */
  public List<List<Path>> inputFiles() {
    return Stream.of(
            recordings().stream().map(path -> listed(path, Video::filesOf)),
            Stream.ofNullable(truth).map(path -> listed(path, Job::truthFiles)),
            Stream.of(input().maskFiles(), otherFiles().toList()))
        .flatMap(Function.identity())
        .toList();
  }

  private static List<Path> truthFiles(Path truth) {
    return Files.isDirectory(truth) ? MaskTruth.read(truth).files() : List.of(truth);
  }

  private static List<Path> listed(Path input, Function<Path, List<Path>> lister) {
    try {
      return lister.apply(input);
    } catch (Failure e) {
      return List.of(input); // The run says what is wrong with it.
    }
  }

  /** Every file and folder that the run reads. */
  public Stream<Path> inputPaths() {
    return Stream.of(
            recordings().stream(),
            Stream.ofNullable(options.bind(JobOptions.Execution.DEFAULTS).config()),
            inputFiles().stream().flatMap(List::stream))
        .flatMap(Function.identity());
  }

  /**
   * Changes when anything does that shapes the result: inputs, settings, weights, or cdetect
   * itself.
   */
  public String fingerprint(ChangeDetector detector, Progress progress) {
    recordings().forEach(Video::filesOf);
    List<String> inputs = inputFiles().stream().map(Checksums::remembered).toList();
    return Checksums.of(
        Json.line(
            List.of(
                inputs,
                weights(detector, progress),
                portableSettings(),
                options.has("tables"),
                Build.checksum())));
  }

  /** Writes what every result has, the report last. */
  Outcome finish(
      ResultFolder folder, Report found, @Nullable Metrics metrics, @Nullable RouteScores scores) {
    Report report =
        found.edit(draft ->
            settings().stream().skip(1).map(Binder::values).forEach(draft.settings::putAll));
    Report brief =
        report.edit(draft ->
            draft.events = found.events().stream().map(Event::withOnlyItsBestBox).toList());
    if (metrics != null) {
      Json.write(folder.workPath().resolve(ResultFolder.METRICS), metrics);
    }
    new Review(folder, brief).write(metrics, scores);
    folder.commit(report);
    return new Outcome(folder.path(), brief, metrics);
  }
}
