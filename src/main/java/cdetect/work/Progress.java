package cdetect.work;

/** Where a run says how far it has come. Any thread may call it. */
public interface Progress {
  /** Says nothing. */
  Progress SILENT = new Progress() {};

  /** Begins a stage of {@code total} units; 0 when that is not known. */
  default void begin(String stage, long total) {}

  default void reached(long done) {}

  default void end() {}

  default void note(String message) {}
}
