package cdetect.route.compression;

import cdetect.model.Span;
import cdetect.route.spatial.Homography;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How the picture moves through a video, sampled about ten times a second.
 *
 * @param steps from each sample's picture to the next one's, in shares of the width and height from
 *     the centre; null where the one does not follow from the other
 */
public record CameraMotion(double[] times, @Nullable Homography[] steps) {
  public int samples() {
    return times.length;
  }

  /** The sample nearest to a time. */
  public int sampleAt(double time) {
    int found = Arrays.binarySearch(times, time);
    int after = Math.min(found < 0 ? -found - 1 : found, times.length - 1);
    return after > 0 && time - times[after - 1] < times[after] - time ? after - 1 : after;
  }

  /** The time that a sample stands for: until the next one. */
  public Span spanOf(int sample, Span whole) {
    return new Span(
        sample == 0 ? whole.start() : times[sample],
        sample == times.length - 1 ? whole.end() : times[sample + 1]);
  }
}
