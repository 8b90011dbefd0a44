package cdetect.jobs;

import static java.util.Objects.requireNonNull;

import cdetect.background.AdaptiveSubtractor;
import cdetect.background.Canvas;
import cdetect.background.LiteralSubtractor;
import cdetect.background.Mog2Subtractor;
import cdetect.background.Sentry;
import cdetect.background.Subtractor;
import cdetect.background.Watch;
import cdetect.coverage.CoverageAccount;
import cdetect.evaluation.MaskScores;
import cdetect.evaluation.MaskTruth;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Options;
import cdetect.jobs.settings.Preset;
import cdetect.model.Coverage;
import cdetect.model.Event;
import cdetect.model.Incident;
import cdetect.model.Masked;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.report.EventLog;
import cdetect.report.MaskWriter;
import cdetect.report.ResultFolder;
import cdetect.report.ReviewVideo;
import cdetect.report.Views;
import cdetect.video.Extent;
import cdetect.video.Video;
import cdetect.work.Stopwatch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/** A fixed-camera run. */
final class BackgroundJob extends Job {
  private static final int ADAPTIVE_PIXELS = 640 * 360;
  private static final int LITERAL_PIXELS = 1920 * 1080;

  private final Path input;
  private final Catalog.Method method;
  private final boolean literal;
  private final boolean morphology;
  private final boolean thresholdMap;
  private final Sentry.Rules rules;
  private final MaskWriter.Kept kept;
  private final double fps;
  private final double incidentGap;

  BackgroundJob(Options options) {
    super(Mode.BACKGROUND, options);
    input = options.require(Catalog.INPUT);
    method = settings.get(Catalog.METHOD);
    boolean paper = settings.get(Catalog.PRESET) == Preset.PAPER;
    literal = method == Catalog.Method.DIAGONAL || (paper && method == Catalog.Method.KDE);
    morphology = literal && settings.find(Catalog.MORPHOLOGY).orElse(false);
    thresholdMap =
        literal
            && method == Catalog.Method.KDE
            && settings.find(Catalog.THRESHOLD_MAP).orElse(false);
    rules =
        new Sentry.Rules(
            settings.get(Catalog.THRESHOLD),
            settings.get(Catalog.MIN_AREA),
            settings.get(Catalog.MIN_DURATION));
    incidentGap = settings.get(Catalog.INCIDENT_GAP);
    kept = settings.get(Catalog.MASKS);
    fps = settings.fps(input);
  }

  @Override
  List<String> sources(Session session) {
    return List.of(
        session.checksum(Video.filesOf(input)),
        session.checksum(
            options
                .find(Catalog.TRUTH)
                .map(MaskTruth::read)
                .map(MaskTruth::files)
                .orElse(List.of())));
  }

  @Override
  public Outcome run(Session session, ResultFolder folder) {
    Stopwatch watch = new Stopwatch();
    Video video = Video.open(input, fps);
    OpenCv.load();
    Optional<MaskTruth> truth = options.find(Catalog.TRUTH).map(MaskTruth::read);
    truth.ifPresent(known -> known.checkSize(video.size()));
    Optional<MaskScores> scores = truth.map(known -> new MaskScores(known, video.size()));
    Ignored ignored = Ignored.of(ignoredRegions, video.size());
    Canvas canvas =
        Canvas.of(
            video
                .size()
                .atMost(
                    literal || method == Catalog.Method.MOG2 ? LITERAL_PIXELS : ADAPTIVE_PIXELS),
            ignored,
            session.workers());
    watch.lap("loading");
    session.progress().begin("Watching", Math.round(secondsIn(video, span)));
    Subtractor subtractor =
        literal
            ? new LiteralSubtractor(
                canvas, method == Catalog.Method.DIAGONAL, rules.threshold(), morphology)
            : method == Catalog.Method.MOG2
                ? new Mog2Subtractor(canvas, rules.threshold())
                : new AdaptiveSubtractor(canvas, rules.threshold());
    MaskWriter masks = new MaskWriter(folder, canvas.size(), video.size(), kept);
    Queue<Double> strongest =
        new PriorityQueue<>(); // Only the events that may get a card need pictures.
    try (EventLog events = new EventLog(folder)) {
      Sentry sentry =
          new Sentry(
              canvas,
              video.size(),
              rules,
              subtractor,
              (event, snapshot) -> {
                masks.keepFramesOf(events.append(event));
                strongest.add(event.score());
                if (strongest.size() <= Views.MOST
                    || requireNonNull(strongest.poll()) < event.score()) {
                  Views.write(folder, event.bestFrame(), snapshot, canvas.size());
                }
              });
      Extent extent =
          new Watch(canvas, sentry)
              .run(
                  video,
                  span,
                  (frame, mask) -> {
                    masks.write(frame, mask);
                    scores.ifPresent(known -> known.offer(frame, mask, canvas.size()));
                  },
                  masks::settle,
                  session.progress());
      watch.lap("watching");
      truth.ifPresent(known -> known.checkFrames(extent));
      if (thresholdMap && subtractor instanceof LiteralSubtractor trained) {
        try (Mats mats = new Mats()) {
          folder.write(
              ResultFolder.THRESHOLDS, Pictures.encode(mats.own(trained.thresholdMap()), ".png"));
        }
      }
      Report report =
          report(
              describe(session, video, extent),
              damageIn(video, extent),
              extent,
              events,
              sentry,
              ignored,
              watch);
      if (writesVideo) {
        new ReviewVideo(folder, report, video.size()).write(video, span, session.progress());
      }
      return finish(
          folder, report, scores.map(known -> known.figures(extent.frames())), Optional.empty());
    }
  }

  private Report report(
      Report.Input read,
      List<String> problems,
      Extent extent,
      List<Event> events,
      Sentry sentry,
      Ignored ignored,
      Stopwatch watch) {
    CoverageAccount account = sentry.account();
    Coverage coverage = new Coverage(account.coverage(extent.span()), null);
    return new Report(
        Report.SCHEMA_VERSION,
        Verdict.of(events.size(), !problems.isEmpty(), coverage, minCoverage),
        coverage,
        Masked.of(ignored.share(), 0),
        Map.of("target", read),
        settings.effective(),
        null,
        events,
        Incident.of(events, incidentGap),
        account.uninspected(extent.span()),
        problems,
        sentry.warnings(),
        watch.seconds());
  }
}
