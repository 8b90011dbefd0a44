package cdetect.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code report.json} holds.
 *
 * @param masked null if nothing is
 * @param frames every target key frame; null for a fixed camera
 * @param incidents null for a moving camera
 * @param problems what was wrong with the inputs; any at all make the exit code 3
 * @param warnings advice that leaves the exit code alone
 */
public record Report(
    int schemaVersion,
    Verdict verdict,
    Coverage coverage,
    @Nullable Masked masked,
    Map<String, Input> inputs,
    Map<String, Object> settings,
    @Nullable List<Frame> frames,
    List<Event> events,
    @Nullable List<Incident> incidents,
    List<Uninspected> uninspected,
    List<String> problems,
    List<String> warnings,
    Map<String, Double> seconds) {
  public static final int SCHEMA_VERSION = 1;

  public Report withEvents(List<Event> others) {
    return new Report(
        schemaVersion,
        verdict,
        coverage,
        masked,
        inputs,
        settings,
        frames,
        others,
        incidents,
        uninspected,
        problems,
        warnings,
        seconds);
  }

  /** How many changes there are, in words. */
  public String findings() {
    String changes = Words.count(events.size(), "change");
    return incidents == null || incidents.isEmpty()
        ? changes
        : Words.count(incidents.size(), "incident") + ", " + changes;
  }

  /** One input, as it was understood. */
  public record Input(
      String path, String sha256, int width, int height, int frames, double duration) {}

  /**
   * One target key frame.
   *
   * @param confidence from 0 to 1: how well the reference frame was laid over it
   * @param map relative to the result folder; null when nothing was compared
   */
  @JsonInclude(JsonInclude.Include.ALWAYS)
  public record Frame(
      int target,
      double time,
      @Nullable Integer reference,
      @Nullable Double referenceTime,
      double coverage,
      double confidence,
      @Nullable String map,
      @Nullable String mask) {
    /** A mask's grey where nothing was compared. */
    public static final int NOT_COMPARED = 128;
  }
}
