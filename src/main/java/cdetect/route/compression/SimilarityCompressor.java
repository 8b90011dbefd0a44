package cdetect.route.compression;

import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.network.Vectors;
import cdetect.video.FrameCache;
import cdetect.video.Frames;
import cdetect.video.Timeline;
import cdetect.video.Video;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;

/**
 * Algorithm 1 of Watanabe et al.: every frame is described, and becomes a key frame when its cosine
 * with the last key frame falls below {@code similarity}, the paper's Tc.
 */
public record SimilarityCompressor(
    DescriptorExtractor extractor, double similarity, Workers workers) implements Compressor {
  @Override
  public Traversal compress(Video video, Span span, Progress progress) {
    List<KeyFrame> keys = new ArrayList<>();
    Resolution size = video.size().atMost(1920 * 1080);
    MotionEstimator motion = new MotionEstimator(video.isImageSequence());
    try (Frames frames = video.frames(span)) {
      Timeline.Recorder timeline = frames.record();
      workers.<DescriptorExtractor.Sample, KeyFrame>stream(
          () -> frames.next() ? sample(frames, size, motion) : null,
          extractor::describe,
          frame -> {
            if (keys.isEmpty()
                || Vectors.dot(keys.get(keys.size() - 1).descriptor(), frame.descriptor())
                    < similarity) {
              keys.add(frame);
            }
            progress.reached(Math.round(frame.time() - span.start()));
          });
      return new Traversal(video, timeline.finish(), motion.finish(), keys, FrameCache.EMPTY, null);
    }
  }

  private static DescriptorExtractor.Sample sample(
      Frames frames, Resolution size, MotionEstimator motion) {
    Mat picture = frames.picture(size);
    if (motion.isDue(frames.time())) {
      motion.add(frames.time(), picture);
    }
    return new DescriptorExtractor.Sample(frames.number(), frames.time(), picture, false);
  }
}
