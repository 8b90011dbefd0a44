package cdetect.batch;

import static java.util.Objects.requireNonNull;

import cdetect.evaluation.MaskScores;
import cdetect.evaluation.MaskTruth;
import cdetect.evaluation.Metrics;
import cdetect.evaluation.PairScores;
import cdetect.evaluation.RouteScores;
import cdetect.evaluation.TruthFile;
import cdetect.imaging.OpenCv;
import cdetect.jobs.JobOptions;
import cdetect.jobs.Mode;
import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.report.ResultFolder;
import cdetect.storage.Json;
import cdetect.video.Video;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scores result folders that any tool wrote in cdetect's format. */
record ForeignResults(Path root, PairScores.Changed colour) {
  record Listed(@Nullable List<Report.Frame> frames, @Nullable List<Boxes> events) {}

  record Boxes(List<Box> boxes) {
    Boxes {
      boxes = List.copyOf(boxes);
    }
  }

  /** Looks under the clip's whole name, and then under its last part. */
  Metrics score(Entry entry) {
    Path folder =
        Stream.of(entry.name(), entry.name().replaceFirst(".*/", ""))
            .map(root::resolve)
            .filter(Files::isDirectory)
            .findFirst()
            .orElseThrow(() ->
                Failure.input(root.resolve(entry.name()), "there is no result for this clip"));
    Path truth = entry.truth();
    OpenCv.load();
    if (entry.mode() == Mode.BACKGROUND) {
      return MaskScores.of(folder, MaskTruth.read(truth));
    }
    Path file = folder.resolve(ResultFolder.REPORT);
    Listed report = Json.read(file, Listed.class);
    if (report.frames() == null
        || report.frames().contains(null)
        || (report.events() != null && report.events().contains(null))) {
      throw Failure.input(file, "needs a list of frames, and no null in it or among its events");
    }
    if (PairScores.isMask(truth) && !report.frames().isEmpty()) {
      return PairScores.of(folder, report.frames().getFirst(), truth, colour);
    }
    List<Event> events =
        Objects.requireNonNullElse(report.events(), List.<Boxes>of()).stream()
            .map(event -> new Event(0, Event.Kind.CHANGED, 0, 0, 0, 0, event.boxes()))
            .toList();
    return RouteScores.of(
            folder,
            report.frames(),
            events,
            new int[0],
            new TruthFile(truth)
                .alone(() ->
                    Video.open(
                        requireNonNull(entry.inputs().bind(JobOptions.Target.DEFAULTS).target()),
                        Video.OWN_RATE)))
        .metrics();
  }
}
