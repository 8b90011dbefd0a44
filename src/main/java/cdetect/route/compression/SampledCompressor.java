package cdetect.route.compression;

import static cdetect.route.compression.MotionEstimator.tick;

import cdetect.imaging.Correlation;
import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.route.spatial.ContrastImage;
import cdetect.video.FrameCache;
import cdetect.video.Frames;
import cdetect.video.Timeline;
import cdetect.video.Video;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * Takes key frames at a steady rate, and describes only those, and keeps small copies of the first.
 * Where the view changes so fast that something could pass unseen between two of them, it takes
 * more.
 *
 * @param perSecond the steady rate
 */
public record SampledCompressor(DescriptorExtractor extractor, double perSecond, Workers workers)
    implements Compressor {
  /** A view is new once its thumbnail's correlation with the last key frame's falls below this. */
  private static final double SAME_VIEW = 0.45;

  /** Encoding one picture twice leaves less than this mean difference in grey levels. */
  private static final double SAME_PICTURE = 0.8;

  private static final Resolution THUMBNAIL = new Resolution(16, 12);

  /**
   * Bounds a frame cache's memory, at 30 to 100 kB a picture. Later key frames are decoded again.
   */
  private static final int CACHED_PICTURES = 1200;

  private record Taken(DescriptorExtractor.Sample sample, @Nullable Mat forCache) {}

  private record Described(KeyFrame key, byte @Nullable [] copy, byte @Nullable [] grey) {}

  @Override
  public Traversal compress(Video video, Span span, Progress progress) {
    List<KeyFrame> keys = new ArrayList<>();
    Map<Integer, byte[]> copies = new HashMap<>();
    Resolution copySize = video.size().atMost(ContrastImage.PIXELS);
    CaptionFinder captions = new CaptionFinder(copySize);
    try (Frames frames = video.frames(span).hurryingFor(copySize)) {
      Timeline.Recorder timeline = frames.record();
      Sampler sampler = new Sampler(frames, video.isImageSequence());
      // Decoding a still again costs little, and loses nothing.
      int wanted = video.declaredDuration() > 1 ? CACHED_PICTURES : 0;
      workers.<Taken, Described>stream(
          () -> {
            DescriptorExtractor.Sample sample = sampler.next();
            if (sample == null) {
              return null;
            }
            if (sampler.taken == wanted) {
              frames.hurryingFor(extractor.size());
            }
            return new Taken(sample, sampler.taken <= wanted ? frames.picture(copySize) : null);
          },
          this::describe,
          described -> {
            keys.add(described.key());
            if (described.copy() != null) {
              copies.put(described.key().number(), described.copy());
            }
            if (described.grey() != null && !described.key().repeated()) {
              captions.add(described.grey());
            }
            progress.reached(Math.round(described.key().time() - span.start()));
          });
      // Another shape of picture rounds to a few more pixels.
      return new Traversal(
          video,
          timeline.finish(),
          sampler.motion.finish(),
          keys,
          new FrameCache(copies, ContrastImage.PIXELS * 21 / 20),
          sampler.range == null ? null : StaticMask.of(sampler.range, captions));
    }
  }

  private Described describe(Taken taken) {
    try (Mats mats = new Mats()) {
      byte[] copy = taken.forCache() == null ? null : FrameCache.copyOf(mats.own(taken.forCache()));
      byte[] grey =
          taken.forCache() == null
              ? null
              : Pictures.bytes(mats.own(Pictures.grey(taken.forCache())));
      return new Described(extractor.describe(taken.sample()), copy, grey);
    }
  }

  private final class Sampler {
    private final Frames frames;
    private final boolean photographs;
    private final MotionEstimator motion;
    private double lastKeyTime = -1 / perSecond - 1;
    private int taken;
    private @Nullable GreyRange range;
    private Grid lastKey = new Grid(extractor.size());

    Sampler(Frames frames, boolean photographs) {
      this.frames = frames;
      this.photographs = photographs;
      motion = new MotionEstimator(photographs);
    }

    DescriptorExtractor.@Nullable Sample next() {
      while (frames.next()) {
        boolean due = tick(frames.time(), perSecond) > tick(lastKeyTime, perSecond);
        if (due || motion.isDue(frames.time())) {
          DescriptorExtractor.Sample sample = examine(due);
          if (sample != null) {
            return sample;
          }
        }
      }
      return null;
    }

    private DescriptorExtractor.@Nullable Sample examine(boolean due) {
      try (Mats mats = new Mats()) {
        Mat picture = mats.own(frames.picture(extractor.size()));
        Grid grey = Grid.of(mats.own(Pictures.grey(picture)), 1);
        // A photograph may hold anything, so it is left out only if the one before shows the same.
        boolean unlike = !motion.add(frames.time(), picture) && photographs;
        if (!due && !unlike && !isNewView(grey.resized(THUMBNAIL), lastKey.resized(THUMBNAIL))) {
          return null;
        }
        boolean repeated =
            Grid.of(grey.size(), cell -> Math.abs(grey.at(cell) - lastKey.at(cell))).mean()
                < SAME_PICTURE;
        taken++;
        lastKey = grey;
        range = range == null ? GreyRange.of(grey) : range.and(GreyRange.of(grey));
        lastKeyTime = frames.time();
        return new DescriptorExtractor.Sample(
            frames.number(), frames.time(), Pictures.share(picture), repeated);
      }
    }
  }

  private static boolean isNewView(Grid a, Grid b) {
    return Correlation.of(a, b).structure(4) < SAME_VIEW; // Two blank pictures are the same view.
  }
}
