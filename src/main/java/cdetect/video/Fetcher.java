package cdetect.video;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Pictures;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/**
 * Fetches frames by number, in an order that is known beforehand. Frames that the plan needs soon
 * are kept as they pass, so going backwards does not decode the same stretch for every frame, and
 * frames that nothing needs, or that the frame cache has, are skipped undecoded.
 */
public final class Fetcher implements AutoCloseable {
  private static final int WINDOW_BYTES = 48 << 20;

  private final Video video;
  private final Timeline timeline;
  private final FrameCache frameCache;
  private final int[] plan;
  private final Resolution size;
  private final int window;
  private final BitSet planned = new BitSet();
  private final Map<Integer, Mat> kept = new HashMap<>();
  private final Converter converter;
  private @Nullable Decoder decoder;
  private int part;

  /** Reads a video in which seeking fails from its start. */
  private @Nullable FrameSource counted;

  private boolean seekable;
  private int position = -1;
  private int step;

  /** {@code plan} lists the frames in the order in which {@link #next} gives them. */
  public Fetcher(
      Video video, Timeline timeline, FrameCache frameCache, int[] plan, Resolution size) {
    this.frameCache = frameCache;
    this.video = video;
    this.timeline = timeline;
    this.plan = plan;
    this.size = size;
    this.converter = new Converter(video.levels());
    this.window = Math.max(4, Math.min(128, WINDOW_BYTES / (3 * size.area())));
    this.seekable = timeline.stamps().length > 0;
    Arrays.stream(plan).filter(frame -> !frameCache.has(frame, size)).forEach(planned::set);
  }

  /** Returns the plan's next frame. The caller releases it, and must not change its pixels. */
  public Mat next() {
    int wanted = plan[step];
    if (!kept.containsKey(wanted)) {
      fetch(wanted);
    }
    Mat picture = Pictures.share(requireNonNull(kept.get(wanted)));
    step++;
    if (!isNeededSoon(wanted)) {
      requireNonNull(kept.remove(wanted)).release();
    }
    return picture;
  }

  private boolean isNeededSoon(int frame) {
    return Arrays.stream(plan, step, Math.min(plan.length, step + window))
        .anyMatch(needed -> needed == frame);
  }

  private void fetch(int wanted) {
    if (frameCache.has(wanted, size)) {
      kept.put(wanted, frameCache.picture(wanted, size));
      return;
    }
    if (video.images() != null) {
      kept.put(wanted, video.images().picture(wanted, size));
      return;
    }
    if (video.isImageSequence()) {
      try (Decoder image = Video.firstFrame(video.files().get(wanted))) {
        kept.put(wanted, converter.picture(image, size));
      }
      return;
    }
    if (seekable && decodeByStamp(wanted)) {
      return;
    }
    if (seekable || counted == null || wanted <= position) {
      seekable = false;
      closeDecoder();
      position = -1;
      counted = video.source(0);
    }
    while (position < wanted) {
      if (!counted.next()) {
        throw Failure.input(video.path(), "changed while it was being read");
      }
      arriveAt(position + 1, counted.decoder());
    }
  }

  /**
   * Returns false if seeking fails in this file, which must then be counted through from its start.
   */
  private boolean decodeByStamp(int wanted) {
    int[] starts = timeline.partStarts();
    int holding = (int) Arrays.stream(starts).filter(start -> start <= wanted).count() - 1;
    Decoder open = decoder == null || holding != part ? reopen(holding) : decoder;
    int found = Arrays.binarySearch(timeline.keyFrames(), wanted);
    int keyIndex = found >= 0 ? found : -found - 2;
    int keyFrame = Math.max(starts[part], keyIndex < 0 ? 0 : timeline.keyFrames()[keyIndex]);
    boolean settled = position < wanted && keyFrame <= position + 16;
    if (!settled && keyFrame == starts[part]) {
      open = reopen(part);
      settled = true;
    }
    if (!settled && !open.seek(timeline.stamps()[keyFrame])) {
      return false;
    }
    while (open.next(stamp -> frameOf(stamp) < 0 || planned.get(frameOf(stamp)))) {
      settled |= open.isKeyFrame();
      int frame = frameOf(open.stamp());
      if (settled && frame >= 0) {
        arriveAt(frame, open);
        if (frame >= wanted) {
          return frame == wanted;
        }
      }
    }
    return false;
  }

  private int frameOf(long stamp) {
    int[] starts = timeline.partStarts();
    int end = part + 1 < starts.length ? starts[part + 1] : timeline.stamps().length;
    return Arrays.binarySearch(timeline.stamps(), starts[part], end, stamp);
  }

  private void arriveAt(int frame, @Nullable Decoder holding) {
    position = frame;
    if (planned.get(frame) && isNeededSoon(frame)) {
      kept.computeIfAbsent(frame, _ -> converter.picture(requireNonNull(holding), size));
    }
  }

  private Decoder reopen(int file) {
    closeDecoder();
    part = file;
    position = timeline.partStarts()[file] - 1;
    decoder = new Decoder(video.files().get(file));
    return decoder;
  }

  private void closeDecoder() {
    if (counted != null) {
      counted.close();
      counted = null;
    }
    if (decoder != null) {
      decoder.close();
      decoder = null;
    }
  }

  @Override
  public void close() {
    kept.values().forEach(Mat::release);
    converter.close();
    closeDecoder();
  }
}
