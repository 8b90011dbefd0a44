package cdetect.network;

/** The arithmetic that the networks compute in. */
public enum Precision {
  AUTO,
  FLOAT32,
  BFLOAT16,
  INT8
}
