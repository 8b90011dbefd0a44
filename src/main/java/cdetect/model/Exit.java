package cdetect.model;

/** How a command ended. Where several apply, the one declared first wins. */
public enum Exit {
  USAGE(2),
  CHANGED(10),
  BUG(1),
  MACHINE(4),
  INPUT(3),
  WORSE(12),
  INCOMPLETE(11),
  DONE(0);

  private final int code;

  Exit(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }

  /** Returns whichever of the two endings the process should report. */
  public Exit or(Exit other) {
    return compareTo(other) <= 0 ? this : other;
  }
}
