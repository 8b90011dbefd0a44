package cdetect.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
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

  /** A report that is being put together. */
  public static final class Draft {
    public Coverage coverage = new Coverage(0, null);
    public @Nullable Masked masked;
    public final Map<String, Input> inputs = new LinkedHashMap<>();
    public final Map<String, Object> settings = new LinkedHashMap<>();
    public @Nullable List<Frame> frames;
    public List<Event> events = List.of();
    public @Nullable List<Incident> incidents;
    public List<Uninspected> uninspected = List.of();
    public final List<String> problems = new ArrayList<>();
    public final List<String> warnings = new ArrayList<>();
    public Map<String, Double> seconds = Map.of();

    /** Finishes it with the verdict that follows. */
    public Report build(double minCoverage) {
      return with(Verdict.of(events.size(), !problems.isEmpty(), coverage, minCoverage));
    }

    private Report with(Verdict verdict) {
      return new Report(
          SCHEMA_VERSION,
          verdict,
          coverage,
          masked,
          Collections.unmodifiableMap(inputs),
          Collections.unmodifiableMap(settings),
          frames,
          Collections.unmodifiableList(events),
          incidents,
          uninspected,
          List.copyOf(problems),
          List.copyOf(warnings),
          seconds);
    }
  }

  /** Returns a changed copy with the same verdict. */
  public Report edit(Consumer<Draft> change) {
    Draft draft = new Draft();
    draft.coverage = coverage;
    draft.masked = masked;
    draft.inputs.putAll(inputs);
    draft.settings.putAll(settings);
    draft.frames = frames;
    draft.events = events;
    draft.incidents = incidents;
    draft.uninspected = uninspected;
    draft.problems.addAll(problems);
    draft.warnings.addAll(warnings);
    draft.seconds = seconds;
    change.accept(draft);
    return draft.with(verdict);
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

    public Frame withFiles(String mapFile, String maskFile) {
      return new Frame(
          target, time, reference, referenceTime, coverage, confidence, mapFile, maskFile);
    }
  }
}
