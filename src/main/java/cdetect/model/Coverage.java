package cdetect.model;

import org.jspecify.annotations.Nullable;

/** The share of each video that was inspected. A fixed camera has no reference. */
public record Coverage(double target, @Nullable Double reference) {
  public double least() {
    return reference == null ? target : Math.min(target, reference);
  }

  public String inWords() {
    return Words.percent(target)
        + (reference == null
            ? " of the video"
            : " of the target, " + Words.percent(reference) + " of the reference route");
  }
}
