package cdetect.work;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Where a run says how far it has come. Any thread may call it. */
public interface Progress {
  /** Says nothing. */
  Progress SILENT = new Progress() {};

  /** Begins a stage of {@code total} units; 0 when that is not known. */
  default void begin(String stage, long total) {}

  default void reached(long done) {}

  default void end() {}

  default void note(String message) {}

  /** Passes everything on to another. */
  class Relay implements Progress {
    private final Progress next;

    public Relay(Progress next) {
      this.next = next;
    }

    @Override
    public void begin(String stage, long total) {
      next.begin(stage, total);
    }

    @Override
    public void reached(long done) {
      next.reached(done);
    }

    @Override
    public void end() {
      next.end();
    }

    @Override
    public void note(String message) {
      next.note(message);
    }
  }

  /**
   * Begins a stage whose parts go on side by side, and returns where each says how far it has come.
   */
  static Progress[] inParts(Progress whole, String stage, int parts, long total) {
    whole.begin(stage, total);
    long[] done = new long[parts];
    return IntStream.range(0, parts)
        .mapToObj(part ->
            new Progress() {
              @Override
              public void reached(long own) {
                synchronized (done) {
                  done[part] = own;
                  whole.reached(Arrays.stream(done).sum());
                }
              }
            })
        .toArray(Progress[]::new);
  }
}
