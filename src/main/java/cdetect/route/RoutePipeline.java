package cdetect.route;

import cdetect.events.Tracker;
import cdetect.imaging.Ignored;
import cdetect.model.Event;
import cdetect.route.comparison.Measure;
import cdetect.route.compression.StaticMask;
import cdetect.route.compression.Traversal;
import cdetect.route.inspection.FrameResult;
import cdetect.route.inspection.Inspection;
import cdetect.route.temporal.Alignment;
import cdetect.route.temporal.CheckpointSampler;
import cdetect.route.temporal.Sampling;
import cdetect.route.temporal.TemporalAligner;
import cdetect.video.Video;
import cdetect.work.Progress;
import cdetect.work.Stopwatch;
import cdetect.work.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The pipeline of Watanabe et al., <i>Change Detection for Area Surveillance Using a Moving
 * Camera</i>, Figure 1, followed by tracking and the account of what was inspected.
 */
public record RoutePipeline(Stages stages, double threshold, Progress progress, Stopwatch watch) {
  /** A change may go unseen for this long, behind something or in blur, and still be one event. */
  private static final double GAP_SECONDS = 3.1;

  /** The implementation of each stage. What is ignored takes no part in any. */
  public interface Stages {
    Traversal compressReference(Video video, Ignored ignored, Progress progress);

    Traversal compressTarget(Video video, Ignored ignored, Progress progress);

    TemporalAligner aligner(Ignored ignored);

    boolean samplesAtCheckpoints();

    PairComparison comparison(Ignored ignored);

    /** The paper's measure of dissimilarity. */
    Measure measure();

    Workers workers();
  }

  /**
   * What a run found, and what it was found in.
   *
   * @param target with the key frames that were compared
   * @param frames one for each of those
   * @param events in order of their start
   * @param excused the part of the picture that costs no coverage
   */
  public record Result(
      Stages stages,
      Traversal reference,
      Traversal target,
      List<FrameResult> frames,
      List<Event> events,
      Inspection inspection,
      Ignored excused,
      List<String> warnings) {}

  public Result run(
      Video referenceVideo, Video targetVideo, Ignored ignored, PairComparison.MapSink maps) {
    // Video compression
    List<Traversal> passes = compress(referenceVideo, targetVideo, ignored);
    Traversal reference = passes.getFirst();
    Traversal keyFrames = passes.getLast();
    Ignored excused = StaticMask.withShared(ignored, reference, keyFrames);
    Ignored masked = StaticMask.withOverlays(excused, reference, keyFrames);
    watch.lap("compression");

    // Temporal alignment
    progress.begin("Aligning", keyFrames.keys().size());
    Alignment alignment = stages.aligner(masked).align(reference, keyFrames, progress);
    Sampling pairs =
        stages.samplesAtCheckpoints()
            ? CheckpointSampler.sample(reference, keyFrames, alignment)
            : new Sampling(keyFrames, alignment.matches());
    watch.lap("alignment");

    // Spatial alignment, comparison and tracking go on together, so that no video is held in
    // memory.
    List<Event> events = new ArrayList<>();
    Tracker tracker =
        new Tracker(new Tracker.Rules(threshold, 0, GAP_SECONDS), targetVideo.size(), events::add);
    List<FrameResult> frames =
        stages.comparison(masked).compare(reference, pairs, maps, tracker::add, progress);
    tracker.finish();
    watch.lap("comparison");

    Inspection inspection = Inspection.of(reference, pairs.target(), frames, excused);
    return new Result(
        stages,
        reference,
        pairs.target(),
        frames,
        numbered(events),
        inspection,
        excused,
        alignment.warnings());
  }

  /** Decoding one video is serial, so the two are read side by side. */
  private List<Traversal> compress(Video reference, Video target, Ignored ignored) {
    long seconds = Math.round(reference.declaredDuration() + target.declaredDuration());
    Progress[] parts = Progress.inParts(progress, "Reading the videos", 2, seconds);
    return stages
        .workers()
        .both(
            () -> stages.compressReference(reference, ignored, parts[0]),
            () -> stages.compressTarget(target, ignored, parts[1]));
  }

  private static List<Event> numbered(List<Event> events) {
    List<Event> sorted =
        events.stream()
            .sorted(Comparator.comparingDouble(Event::start).thenComparingDouble(Event::end))
            .toList();
    return IntStream.range(0, sorted.size()).mapToObj(i -> sorted.get(i).withId(i + 1)).toList();
  }
}
