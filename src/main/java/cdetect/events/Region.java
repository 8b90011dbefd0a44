package cdetect.events;

import cdetect.model.Box;

/**
 * Something that differs, in one frame.
 *
 * @param score from 0 to 1
 * @param appearance a vector of length 1 that recognises it in other frames; empty if there is none
 * @param addedness positive where the object is in the target, negative where it is in the
 *     reference
 */
public record Region(Box box, double score, float[] appearance, double addedness) {
  private static final float[] NO_APPEARANCE = {};

  public Region(Box box, double score) {
    this(box, score, NO_APPEARANCE, 0);
  }

  public Region discounted(double factor) {
    return new Region(box, factor * score, appearance, addedness);
  }
}
