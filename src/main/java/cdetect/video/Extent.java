package cdetect.video;

import cdetect.model.Span;
import java.util.List;

/**
 * What reading a video found.
 *
 * @param frames how many were decoded, counting from the start of the video
 * @param span the time that was asked for and that the video has, or should have had
 * @param whole whether reading went on to the end of the video
 */
public record Extent(int frames, Span span, boolean whole, List<Span> damaged) {
  /** Whether {@code frames} is the number that the video has. */
  public boolean isExact() {
    return whole && damaged.isEmpty();
  }
}
