package cdetect.jobs;

import static java.util.Objects.requireNonNull;

import cdetect.api.ChangeDetector;
import cdetect.api.ChangeMap;
import cdetect.api.InputOptions;
import cdetect.api.Recording;
import cdetect.api.ResultWriter;
import cdetect.api.RouteOptions;
import cdetect.evaluation.Metrics;
import cdetect.evaluation.PairScores;
import cdetect.evaluation.RouteScores;
import cdetect.evaluation.Truth;
import cdetect.evaluation.TruthFile;
import cdetect.history.Decisions;
import cdetect.history.RouteHistory;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.report.MapWriter;
import cdetect.report.ResultFolder;
import cdetect.report.ReviewVideo;
import cdetect.report.RouteViews;
import cdetect.report.Tickets;
import cdetect.report.Views;
import cdetect.route.RoutePipeline;
import cdetect.settings.Checks;
import cdetect.settings.Options;
import cdetect.video.Video;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A moving-camera run. */
final class RouteJob extends Job {
  private final List<Path> references;
  private final Path target;
  private final RouteOptions route;

  RouteJob(Options options) {
    super(options);
    references = options.bind(JobOptions.Reference.DEFAULTS).ref();
    Checks.required("ref REF", references.isEmpty() ? null : references);
    target = Checks.required("target TARGET", options.bind(JobOptions.Target.DEFAULTS).target());
    route = RouteOptions.parse(options.given());
  }

  @Override
  List<Path> recordings() {
    return Stream.concat(references.stream(), Stream.of(target)).toList();
  }

  @Override
  Stream<Path> otherFiles() {
    return Stream.concat(
        Stream.ofNullable(route.history().places()),
        Stream.ofNullable(route.history().accepted())
            .flatMap(folder -> Decisions.files(folder).stream()));
  }

  @Override
  InputOptions input() {
    return route.input();
  }

  @Override
  List<Record> settings() {
    return List.of(route, videos);
  }

  @Override
  List<String> idleSettings() {
    return route.idle();
  }

  @Override
  List<String> weights(ChangeDetector detector, Progress progress) {
    return detector.load(route, new Writer(null, progress));
  }

  @Override
  public Outcome run(ChangeDetector detector, ResultFolder folder, Progress progress) {
    Writer writer = new Writer(new MapWriter(folder), progress);
    Report report =
        MapWriter.withMaps(
            detector.compare(
                references.stream().map(Recording::of).toList(),
                Recording.of(target),
                route,
                writer));
    RoutePipeline.Result result = requireNonNull(writer.result);
    report = Views.withEarlier(folder, report, requireNonNull(writer.review));
    List<Event> events =
        report.events().stream().map(event -> Tickets.withFiles(event, videos.clips())).toList();
    report = report.edit(draft -> draft.events = events);
    RouteScores scores = null;
    Metrics metrics = null;
    if (truth != null && PairScores.isMask(truth)) {
      PairScores.Changed colour = options.bind(JobOptions.TrueMasks.DEFAULTS).maskChanged();
      metrics =
          PairScores.of(
              folder.workPath(), requireNonNull(report.frames()).getFirst(), truth, colour);
    } else if (writer.truthFile != null) {
      Truth known =
          writer.truthFile.fitted(
              result.target().video().size(),
              result.target().timeline().extent(),
              result.reference().timeline().extent());
      scores =
          RouteScores.of(
              folder.workPath(),
              requireNonNull(report.frames()),
              report.events(),
              result.reference().keyNumbers(),
              known);
      metrics =
          options.has("tables")
              ? scores.metrics().withTables(new TableStudy(route, result, progress).run(known))
              : scores.metrics();
    }
    new RouteViews(folder, result, route.comparison().threshold())
        .write(report, scores == null ? List.of() : scores.missed());
    ReviewVideo.all(
            folder,
            report,
            result.target().timeline().extent().span(),
            videos.writeVideo(),
            progress)
        .forEach(one -> one.write(result.reference(), result.target()));
    return finish(folder, report, metrics, scores);
  }

  private final class Writer extends Progress.Relay implements ResultWriter {
    private final @Nullable MapWriter maps;
    private @Nullable TruthFile truthFile;
    private RouteHistory.@Nullable Review review;
    private RoutePipeline.@Nullable Result result;

    Writer(@Nullable MapWriter maps, Progress progress) {
      super(progress);
      this.maps = maps;
    }

    @Override
    public void opened(Video video) {
      if (truth != null && !PairScores.isMask(truth)) {
        truthFile = new TruthFile(truth);
        truthFile.checkSize(video.size());
      }
    }

    @Override
    public void map(ChangeMap map) {
      requireNonNull(maps).write(map);
    }

    @Override
    public void inspected(RoutePipeline.Result inspected, RouteHistory.Review reviewed) {
      review = reviewed;
      result = inspected;
    }
  }
}
