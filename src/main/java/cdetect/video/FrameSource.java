package cdetect.video;

import static java.util.Objects.requireNonNull;

import cdetect.model.Resolution;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/** Gives the frames of a file or of a folder, one after another. */
interface FrameSource extends AutoCloseable {
  /** Moves to the next frame; false at the end. */
  boolean next();

  /** Holds the current frame; null for an image that cannot be read. */
  @Nullable Decoder decoder();

  /** The current frame as upright BGR. The caller owns it. */
  default Mat picture(Converter converter, Resolution size) {
    return converter.picture(requireNonNull(decoder()), size);
  }

  /**
   * The current frame's time, in seconds. The first frame's is 0, unless some were lost before it.
   */
  double time();

  /** Which of the files of a recording in several holds the current frame. */
  default int part() {
    return 0;
  }

  /**
   * The current frame's timestamp in its file; {@code Long.MIN_VALUE} unless it can be sought by
   * that.
   */
  default long stamp() {
    Decoder decoder = decoder();
    return decoder != null
            && decoder.container().isSeekable()
            && decoder.stamp() == decoder.frame().pts()
        ? decoder.stamp()
        : Long.MIN_VALUE;
  }

  default boolean isKeyFrame() {
    Decoder decoder = decoder();
    return decoder != null && decoder.isKeyFrame();
  }

  /** How long the current frame is shown, as far as can be told. */
  double step();

  /** Whether the current frame, or the way to it, is damaged. At the end: whether the end is. */
  boolean isDamaged();

  /** At the end: the seconds that were promised and are missing. */
  double missingSeconds();

  @Override
  void close();
}
