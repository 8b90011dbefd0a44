package cdetect.api;

import cdetect.background.AdaptiveSubtractor;
import cdetect.background.EventDetector;
import cdetect.background.ForegroundPipeline;
import cdetect.background.LiteralSubtractor;
import cdetect.background.Mog2Subtractor;
import cdetect.background.Subtractor;
import cdetect.background.WorkingArea;
import cdetect.imaging.Ignored;
import cdetect.imaging.OpenCv;
import cdetect.model.Coverage;
import cdetect.model.Event;
import cdetect.model.Incident;
import cdetect.model.Masked;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.settings.Times;
import cdetect.video.Extent;
import cdetect.video.Video;
import cdetect.work.Progress;
import cdetect.work.Stopwatch;
import cdetect.work.Workers;
import java.util.List;

/** One run of a fixed camera, from its recording to its report. */
record BackgroundRun(
    BackgroundOptions options, Workers workers, ResultWriter writer, Progress progress) {
  private static final int ADAPTIVE_PIXELS = 640 * 360;
  private static final int LITERAL_PIXELS = 1920 * 1080;

  Report run(Recording recording) {
    Stopwatch watch = new Stopwatch();
    Video video = recording.open(options.input());
    OpenCv.load();
    writer.opened(video);
    Ignored ignored = options.input().ignored(video.size());
    boolean adaptive = !options.isLiteral() && options.method() == BackgroundOptions.Method.KDE;
    Resolution size = video.size().atMost(adaptive ? ADAPTIVE_PIXELS : LITERAL_PIXELS);
    WorkingArea area = WorkingArea.of(size, ignored, workers);
    Subtractor model =
        adaptive ? new AdaptiveSubtractor(area, options.threshold()) : comparison(area);
    Annotator annotator = new Annotator(video, options.input().recordedAt());
    List<Event> events = writer.eventStore();
    EventDetector detector =
        new EventDetector(
            area,
            video.size(),
            new EventDetector.Rules(
                options.threshold(), options.minArea(), Times.seconds(options.minDuration())),
            model);
    watch.lap("loading");

    Span span = options.input().span();
    progress.begin("Finding the foreground", Math.round(video.secondsIn(span)));
    ForegroundPipeline.Sink sink =
        new ForegroundPipeline.Sink() {
          @Override
          public void mask(int frame, byte[] pixels) {
            writer.map(new ChangeMap(frame, video.size(), size, new float[0], pixels));
          }

          @Override
          public void ended(EventDetector.Ended found) {
            Event event = annotator.asNew(found.event().withId(events.size() + 1), null);
            events.add(writer.ended(event, found.snapshot(), size));
          }

          @Override
          public void settled(int frame) {
            writer.settled(frame);
          }
        };
    Extent extent = new ForegroundPipeline(area, detector).run(video, span, sink, progress);
    watch.lap("watching");
    writer.watched(extent, model, detector.pictures());

    Report.Draft report = new Report.Draft();
    report.coverage = new Coverage(detector.account().coverage(extent.span()), null);
    report.masked = Masked.of(ignored.share(), 0);
    Reports.addInput(report, "target", video, extent);
    Reports.addSettings(report, "background", options, options.idle(), video);
    report.events = events;
    report.incidents = Incident.of(events, Times.seconds(options.incidentGap()));
    report.uninspected = detector.account().uninspected(extent.span());
    report.warnings.addAll(detector.warnings());
    annotator.addClocks(report);
    report.seconds = watch.seconds();
    return report.build(options.input().minCoverage());
  }

  /** The paper's model, or one that it is compared with. */
  private Subtractor comparison(WorkingArea area) {
    return options.isLiteral()
        ? new LiteralSubtractor(
            area,
            options.method() == BackgroundOptions.Method.DIAGONAL,
            options.threshold(),
            options.morphology())
        : new Mog2Subtractor(area, options.threshold());
  }
}
