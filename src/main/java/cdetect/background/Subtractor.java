package cdetect.background;

import java.util.function.BiConsumer;

/**
 * A model of a fixed camera's background. Each frame goes to the sink once, in order, with its
 * foreground. A model may hold frames back while it learns from them.
 */
public interface Subtractor {
  void offer(Frame frame, BiConsumer<Frame, Foreground> sink);

  /** Gives up the frames that are held back. */
  default void flush(BiConsumer<Frame, Foreground> sink) {}

  /** A picture of the background as the model has it now. */
  byte[] background();
}
