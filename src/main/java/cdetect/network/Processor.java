package cdetect.network;

/** What runs the networks. */
public enum Processor {
  CPU,
  CUDA
}
