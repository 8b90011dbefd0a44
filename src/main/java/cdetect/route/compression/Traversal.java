package cdetect.route.compression;

import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.video.Fetcher;
import cdetect.video.FrameCache;
import cdetect.video.Timeline;
import cdetect.video.Video;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass along the route: a video, reduced to its key frames. There is always at least one.
 *
 * @param staticMask null where it is not looked for
 */
public record Traversal(
    Video video,
    Timeline timeline,
    CameraMotion motion,
    List<KeyFrame> keys,
    FrameCache frameCache,
    @Nullable StaticMask staticMask) {
  public Traversal {
    if (keys.isEmpty()) {
      throw Failure.input(video.path(), "is damaged: it has no sound frame to inspect");
    }
  }

  public Traversal withKeys(List<KeyFrame> others) {
    return new Traversal(video, timeline, motion, others, frameCache, staticMask);
  }

  /** Returns a fetcher for frames of this video, which the caller closes. */
  public Fetcher fetch(int[] plan, Resolution size) {
    return new Fetcher(video, timeline, frameCache, plan, size);
  }

  /** The index of the key frame nearest to a time. */
  public int keyAt(double time) {
    int low = 0;
    for (int high = keys.size() - 1; low < high; ) {
      int middle = (low + high) / 2;
      if (spanOf(middle).end() < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The frame nearest to a time; if that is damaged, the nearest key frame. */
  public int soundFrameAt(double time) {
    int frame = timeline.frameAt(time);
    return timeline.isDamaged(frame) ? keys.get(keyAt(time)).number() : frame;
  }

  /** The time that a key frame stands for: up to half way to each of its neighbours. */
  public Span spanOf(int key) {
    Span whole = timeline.extent().span();
    double time = keys.get(key).time();
    return new Span(
        key == 0 ? whole.start() : (keys.get(key - 1).time() + time) / 2,
        key == keys.size() - 1 ? whole.end() : (keys.get(key + 1).time() + time) / 2);
  }

  public int[] keyNumbers() {
    return keys.stream().mapToInt(KeyFrame::number).toArray();
  }

  public boolean isBlank() {
    return keys.stream().allMatch(KeyFrame::blank);
  }
}
