package cdetect.route;

import cdetect.events.Tracker;
import cdetect.imaging.Ignored;
import cdetect.model.Event;
import cdetect.model.Match;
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
import java.util.stream.Stream;
import org.opencv.core.Mat;

/**
 * The pipeline of Watanabe et al., <i>Change Detection for Area Surveillance Using a Moving
 * Camera</i>, Figure 1, followed by tracking and the account of what was inspected.
 */
public record RoutePipeline(Stages stages, double threshold, Progress progress, Stopwatch watch) {
  /** A change may go unseen for this long, behind something or in blur, and still be one event. */
  private static final double GAP_SECONDS = 3.1;

  /** A near miss scores within this of the threshold, and only so many are listed. */
  private static final double NEAR_MISS = 0.15;

  private static final int MOST_NEAR_MISSES = 5;

  /** The implementation of each stage. What is ignored takes no part in any. */
  public interface Stages {
    Traversal compressReference(Video video, boolean first, Ignored ignored, Progress progress);

    Traversal compressTarget(Video video, Ignored ignored, Progress progress);

    /** A picture's descriptor, as its key frames have. */
    float[] describe(Mat picture);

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
   * @param doubtful the strongest tracks just under the threshold
   * @param excused the part of the picture that costs no coverage
   */
  public record Result(
      Stages stages,
      List<Traversal> references,
      Traversal target,
      List<FrameResult> frames,
      List<Event> events,
      List<Event> doubtful,
      Inspection inspection,
      Ignored excused,
      List<String> warnings) {
    /** The first, which gives the route's timeline. */
    public Traversal reference() {
      return references.getFirst();
    }
  }

  public Result run(
      List<Video> referenceVideos,
      Video targetVideo,
      Ignored ignored,
      PairComparison.MapSink maps) {
    // Video compression
    List<Traversal> passes = compress(referenceVideos, targetVideo, ignored);
    List<Traversal> references = passes.subList(1, passes.size());
    Traversal keyFrames = passes.getFirst();
    Ignored excused = StaticMask.withShared(ignored, references.getFirst(), keyFrames);
    Ignored masked = StaticMask.withOverlays(excused, references.getFirst(), keyFrames);
    watch.lap("compression");

    // Temporal alignment
    List<Alignment> alignments =
        references.stream().map(reference -> align(reference, keyFrames, masked)).toList();
    Sampling pairs =
        stages.samplesAtCheckpoints()
            ? CheckpointSampler.sample(references.getFirst(), keyFrames, alignments.getFirst())
            : new Sampling(keyFrames, alignments.getFirst().matches());
    List<PairComparison.Matched> matched = new ArrayList<>();
    for (int i = 0; i < references.size(); i++) {
      List<Match> matches =
          i == 0
              ? pairs.matches()
              : pairs.matchesIn(references.get(i), keyFrames, alignments.get(i));
      matched.add(PairComparison.Matched.of(references.get(i), matches));
    }
    watch.lap("alignment");

    // Spatial alignment, comparison and tracking go on together, so that no video is held in
    // memory.
    List<Event> tracks = new ArrayList<>();
    Tracker tracker =
        new Tracker(
            new Tracker.Rules(threshold - NEAR_MISS, 0, GAP_SECONDS),
            targetVideo.size(),
            tracks::add);
    List<FrameResult> frames =
        stages.comparison(masked).compare(matched, pairs.target(), maps, tracker::add, progress);
    tracker.finish();
    watch.lap("comparison");

    List<Event> events = numbered(tracks.stream().filter(track -> track.score() > threshold), 1);
    List<Event> doubtful = numbered(nearMisses(tracks), events.size() + 1);
    Inspection inspection = Inspection.of(references.getFirst(), pairs.target(), frames, excused);
    return new Result(
        stages,
        references,
        pairs.target(),
        frames,
        events,
        doubtful,
        inspection,
        excused,
        alignments.getFirst().warnings());
  }

  /** Decoding one video is serial, so they are read side by side. The target comes first. */
  private List<Traversal> compress(List<Video> references, Video target, Ignored ignored) {
    double seconds =
        target.declaredDuration() + references.stream().mapToDouble(Video::declaredDuration).sum();
    Traversal[] passes = new Traversal[1 + references.size()];
    Progress[] parts =
        Progress.inParts(progress, "Reading the videos", passes.length, Math.round(seconds));
    stages
        .workers()
        .forEach(
            passes.length,
            i ->
                passes[i] =
                    i == 0
                        ? stages.compressTarget(target, ignored, parts[i])
                        : stages.compressReference(
                            references.get(i - 1), i == 1, ignored, parts[i]));
    return List.of(passes);
  }

  private Alignment align(Traversal reference, Traversal target, Ignored masked) {
    progress.begin("Aligning", target.keys().size());
    return stages.aligner(masked).align(reference, target, progress);
  }

  private Stream<Event> nearMisses(List<Event> tracks) {
    return tracks.stream()
        .filter(track -> track.score() <= threshold)
        .sorted(Comparator.comparingDouble(Event::score).reversed())
        .limit(MOST_NEAR_MISSES);
  }

  private static List<Event> numbered(Stream<Event> events, int first) {
    List<Event> sorted =
        events
            .sorted(Comparator.comparingDouble(Event::start).thenComparingDouble(Event::end))
            .toList();
    return IntStream.range(0, sorted.size())
        .mapToObj(i -> sorted.get(i).withId(first + i))
        .toList();
  }
}
