package cdetect.api;

/** A value for every option, and the variant of each stage that goes with them. */
public enum Preset {
  /** cdetect's best. */
  DEFAULT,
  /** The published method, to the letter. */
  PAPER
}
