package cdetect.api;

import cdetect.work.Progress;

/** Follows a run, and can stop it. Any thread may call it, and several at once. */
public interface Listener extends Progress {
  Listener NONE = new Listener() {};

  /** Asked whenever progress is made. If true, the run throws a CancellationException. */
  default boolean isCancelled() {
    return false;
  }

  /** Takes each compared frame's map, in any order. */
  default void map(ChangeMap map) {}
}
