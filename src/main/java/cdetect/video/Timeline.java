package cdetect.video;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * When each frame of a video is shown, and how to find it again.
 *
 * @param stamps each frame's timestamp in the file; empty when they do not identify frames
 * @param keyFrames the frames at which decoding can start
 * @param partStarts the first frame of each file, within which the timestamps rise
 */
public record Timeline(
    Extent extent, double[] times, long[] stamps, int[] keyFrames, int[] partStarts) {
  public Timeline(Extent extent, double[] times, long[] stamps, int[] keyFrames) {
    this(extent, times, stamps, keyFrames, new int[] {0});
  }

  public double time(int frame) {
    return times[frame];
  }

  /** Returns the frame nearest to a time, among those in the span that was read. */
  public int frameAt(double time) {
    double start = extent.span().start();
    int found = Arrays.binarySearch(times, Math.max(time, start));
    if (found >= 0) {
      return found;
    }
    int after = Math.min(-found - 1, times.length - 1);
    return after > 0 && times[after - 1] >= start && time - times[after - 1] < times[after] - time
        ? after - 1
        : after;
  }

  public boolean isDamaged(int frame) {
    return extent.damaged().stream()
        .anyMatch(span -> span.start() <= times[frame] + 1e-6 && times[frame] < span.end());
  }

  /** Builds a timeline while frames are read. */
  public static final class Recorder {
    private final Frames frames;
    private final DoubleStream.Builder times = DoubleStream.builder();
    private final LongStream.Builder stamps = LongStream.builder();
    private final IntStream.Builder keyFrames = IntStream.builder();
    private final List<Integer> partStarts = new ArrayList<>();
    private long lastStamp = Long.MIN_VALUE;
    private boolean seekable = true;

    Recorder(Frames frames) {
      this.frames = frames;
    }

    void add(FrameSource source) {
      times.add(source.time());
      while (partStarts.size() <= source.part()) {
        partStarts.add(frames.number());
        lastStamp = Long.MIN_VALUE;
      }
      seekable &= !source.isDamaged() && source.stamp() > lastStamp;
      if (seekable) {
        lastStamp = source.stamp();
        stamps.add(lastStamp);
        if (source.isKeyFrame()) {
          keyFrames.add(frames.number());
        }
      }
    }

    /** Call once, after the last frame. */
    public Timeline finish() {
      return new Timeline(
          frames.extent(),
          times.build().toArray(),
          seekable ? stamps.build().toArray() : new long[0],
          keyFrames.build().toArray(),
          partStarts.stream().mapToInt(Integer::intValue).toArray());
    }
  }
}
