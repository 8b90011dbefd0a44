package cdetect.jobs;

import static java.util.Objects.requireNonNull;

import cdetect.api.BackgroundOptions;
import cdetect.api.ChangeDetector;
import cdetect.api.ChangeMap;
import cdetect.api.InputOptions;
import cdetect.api.Recording;
import cdetect.api.ResultWriter;
import cdetect.background.EventDetector;
import cdetect.background.LiteralSubtractor;
import cdetect.background.Subtractor;
import cdetect.evaluation.MaskScores;
import cdetect.evaluation.MaskTruth;
import cdetect.evaluation.Metrics;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Resolution;
import cdetect.report.EventLog;
import cdetect.report.GapViews;
import cdetect.report.MaskWriter;
import cdetect.report.ResultFolder;
import cdetect.report.ReviewVideo;
import cdetect.report.Tickets;
import cdetect.report.Views;
import cdetect.settings.Checks;
import cdetect.settings.Options;
import cdetect.video.Extent;
import cdetect.video.Video;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A fixed-camera run. */
final class BackgroundJob extends Job {
  private final Path input;
  private final BackgroundOptions background;
  private final JobOptions.Masks kept;

  BackgroundJob(Options options) {
    super(options);
    input = Checks.required("input INPUT", options.bind(JobOptions.Input.DEFAULTS).input());
    background = options.bind(BackgroundOptions.defaults());
    kept = options.bind(JobOptions.Masks.DEFAULTS);
  }

  @Override
  List<Path> recordings() {
    return List.of(input);
  }

  @Override
  InputOptions input() {
    return background.input();
  }

  @Override
  List<Record> settings() {
    return List.of(background, videos, kept);
  }

  @Override
  List<String> idleSettings() {
    return background.idle();
  }

  @Override
  List<String> weights(ChangeDetector detector, Progress progress) {
    return List.of();
  }

  @Override
  public Outcome run(ChangeDetector detector, ResultFolder folder, Progress progress) {
    try (EventLog events = new EventLog(folder)) {
      Writer writer = new Writer(folder, events, progress);
      Report report = detector.findForeground(Recording.of(input), background, writer);
      Video video = requireNonNull(writer.video);
      new GapViews(folder, report).write(writer.pictures);
      ReviewVideo.all(folder, report, input().span(), videos.writeVideo(), progress)
          .forEach(one -> one.write(video));
      return finish(folder, report, writer.metrics, null);
    }
  }

  private final class Writer extends Progress.Relay implements ResultWriter {
    private final ResultFolder folder;
    private final EventLog events;
    private final MaskWriter masks;

    /** Only the events that may get a card need pictures. */
    private final Queue<Double> strongest = new PriorityQueue<>();

    private NavigableMap<Double, byte[]> pictures = new TreeMap<>();
    private @Nullable Video video;
    private @Nullable MaskScores scores;
    private @Nullable Metrics metrics;

    Writer(ResultFolder folder, EventLog events, Progress progress) {
      super(progress);
      this.folder = folder;
      this.events = events;
      masks = new MaskWriter(folder, kept.masks());
    }

    @Override
    public void opened(Video opened) {
      video = opened;
      if (truth != null) {
        MaskTruth known = MaskTruth.read(truth);
        known.checkSize(opened.size());
        scores = new MaskScores(known, opened.size());
      }
    }

    @Override
    public List<Event> eventStore() {
      return events;
    }

    @Override
    public void map(ChangeMap map) {
      masks.write(map);
      if (scores != null) {
        scores.offer(map.frame(), map.mask(), map.grid());
      }
    }

    @Override
    public Event ended(Event found, EventDetector.Snapshot snapshot, Resolution size) {
      Event event = Tickets.withFiles(found, videos.clips());
      try (Mats mats = new Mats()) {
        Tickets.write(
            folder,
            event,
            requireNonNull(video),
            mats.own(Pictures.of(size, snapshot.background())),
            mats.own(Pictures.of(size, snapshot.picture())));
      }
      masks.keepFramesOf(event);
      strongest.add(event.score());
      if (strongest.size() <= Views.MOST || requireNonNull(strongest.poll()) < event.score()) {
        Views.write(folder, event.bestFrame(), snapshot, size);
      }
      return event;
    }

    @Override
    public void settled(int frame) {
      masks.settle(frame);
    }

    @Override
    public void watched(Extent extent, Subtractor model, NavigableMap<Double, byte[]> kept) {
      pictures = kept;
      metrics = scores == null ? null : scores.metrics(extent);
      if (background.thresholdMap()
          && !idleSettings().contains("threshold-map")
          && model instanceof LiteralSubtractor trained) {
        try (Mats mats = new Mats()) {
          folder.write(
              ResultFolder.THRESHOLDS, Pictures.encode(mats.own(trained.thresholdMap()), ".png"));
        }
      }
    }
  }
}
