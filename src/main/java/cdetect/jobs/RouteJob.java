package cdetect.jobs;

import cdetect.evaluation.RouteScores;
import cdetect.evaluation.Truth;
import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Options;
import cdetect.model.Coverage;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Verdict;
import cdetect.model.Words;
import cdetect.network.Architecture;
import cdetect.network.Backend;
import cdetect.network.Layer;
import cdetect.network.ModelFolder;
import cdetect.report.ResultFolder;
import cdetect.route.Route;
import cdetect.route.comparison.CosineMeasure;
import cdetect.route.comparison.Measure;
import cdetect.route.comparison.MultiScale;
import cdetect.route.comparison.ZnccMeasure;
import cdetect.route.compression.Compressor;
import cdetect.route.compression.Describer;
import cdetect.route.compression.KeyFrame;
import cdetect.route.compression.SimilarityCompressor;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.PlainHomography;
import cdetect.route.temporal.GreedyAligner;
import cdetect.storage.Json;
import cdetect.video.Video;
import cdetect.work.Stopwatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/** A moving-camera run. */
final class RouteJob extends Job {
  RouteJob(Options options) {
    super(Mode.RUN, options);
    Catalog.settingsOf(Mode.RUN).forEach(settings::find);
  }

  @Override
  Outcome run(Session session, ResultFolder folder) {
    Stopwatch watch = new Stopwatch();
    Video reference = Video.open(options.require(Catalog.REF), settings.get(Catalog.FPS));
    Video target = Video.open(options.require(Catalog.TARGET), settings.get(Catalog.FPS));
    Optional<Truth> truth = options.find(Catalog.TRUTH).map(Truth::read);
    Backend backend =
        new Backend(
                settings
                    .find(Catalog.MODELS)
                    .map(path -> new ModelFolder(path, null))
                    .orElseGet(ModelFolder::cache),
                settings.get(Catalog.PRECISION),
                settings.get(Catalog.DEVICE))
            .resolved();
    settings.settle(Catalog.PRECISION, backend.precision());
    Describer describer =
        new Describer(
            session.networks().get(Architecture.VGG16, backend),
            new Resolution(224, 224),
            Ignored.NOTHING);
    Compressor compressor =
        new SimilarityCompressor(describer, settings.get(Catalog.SIMILARITY), session.workers());
    Measure measure =
        settings.get(Catalog.METHOD) == Catalog.Method.ZNCC
            ? new ZnccMeasure()
            : new CosineMeasure(
                session.networks().get(settings.get(Catalog.NETWORK), backend), Layer.POOL5);
    Route route =
        new Route(
            new GreedyAligner(settings.get(Catalog.BACK), settings.get(Catalog.FRONT)),
            settings.get(Catalog.REGISTRATION) == Catalog.Registration.NONE
                ? Overlay::asIs
                : new PlainHomography(Ignored.NOTHING),
            new MultiScale(
                measure, settings.get(Catalog.SCALES).sizes(), settings.get(Catalog.FUSION)),
            Ignored.NOTHING,
            session.workers());
    Traversal references = compressor.compress(reference, Span.ALL, session.progress());
    Traversal targets = compressor.compress(target, Span.ALL, session.progress());
    watch.lap("compression");
    List<Report.Frame> frames = new ArrayList<>();
    List<String> warnings =
        route.run(
            references,
            targets,
            compared -> frames.add(write(compared, targets, folder)),
            session.progress());
    watch.lap("comparison");
    int[] keys = references.keys().stream().mapToInt(KeyFrame::number).toArray();
    Map<String, Object> metrics =
        truth
            .map(
                known ->
                    RouteScores.of(folder.workPath(), frames, List.of(), keys, known)
                        .figures()
                        .toMetrics())
            .orElse(Map.of());
    if (truth.isPresent()) {
      Json.write(folder.workPath().resolve(ResultFolder.METRICS), metrics);
    }
    // Maps alone clear nothing: without events and coverage, the only honest verdict is incomplete.
    Report report =
        new Report(
            Report.SCHEMA_VERSION,
            Verdict.INCOMPLETE,
            new Coverage(0, 0.0),
            Map.of(
                "reference",
                describe(reference, references.timeline().extent()),
                "target",
                describe(target, targets.timeline().extent())),
            settings.effective(),
            frames,
            List.of(),
            List.of(),
            damageIn(target, targets.timeline().extent()),
            warnings,
            watch.seconds());
    folder.commit(report);
    return new Outcome(folder.path(), report, metrics);
  }

  private Report.Frame write(Route.Compared compared, Traversal target, ResultFolder folder) {
    int frame = compared.match().target();
    double threshold = settings.get(Catalog.THRESHOLD);
    try (Mats mats = new Mats()) {
      Mat map = mats.own(compared.map().toMat());
      map.convertTo(map, CvType.CV_16U, 65535);
      Mat mask =
          mats.own(
              Grid.of(
                      compared.map().size(),
                      cell ->
                          compared.valid().at(cell) < 0.5
                              ? 128
                              : compared.map().at(cell) > threshold ? 255 : 0)
                  .toMat());
      mask.convertTo(mask, CvType.CV_8U);
      return new Report.Frame(
          frame,
          Words.round(target.timeline().time(frame)),
          compared.match().reference(),
          null,
          Words.round(compared.coverage()),
          Words.round(compared.confidence()),
          folder.writePng("maps", frame, map),
          folder.writePng("masks", frame, mask));
    }
  }
}
