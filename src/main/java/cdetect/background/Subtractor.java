package cdetect.background;

/** A model of a fixed camera's background. Pictures are BGR bytes of its canvas's size. */
public interface Subtractor {
  /** Finds the foreground of the next picture, and learns from it. */
  Foreground apply(byte[] picture, double time);

  /** A picture of the background as the model has it now. */
  byte[] background();
}
