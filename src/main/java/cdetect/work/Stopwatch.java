package cdetect.work;

import cdetect.model.Words;
import java.util.LinkedHashMap;
import java.util.Map;

/** Wall time per stage. */
public final class Stopwatch {
  private final Map<String, Double> seconds = new LinkedHashMap<>();
  private final long start = System.nanoTime();
  private long lastLap = start;

  /** Charges the time since the last lap to a stage. */
  public void lap(String stage) {
    long now = System.nanoTime();
    seconds.merge(stage, (now - lastLap) / 1e9, Double::sum);
    lastLap = now;
  }

  public Map<String, Double> seconds() {
    Map<String, Double> rounded = new LinkedHashMap<>();
    seconds.forEach((stage, time) -> rounded.put(stage, Words.round(time)));
    rounded.put("total", Words.round((System.nanoTime() - start) / 1e9));
    return rounded;
  }
}
