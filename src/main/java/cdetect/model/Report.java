package cdetect.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code report.json} holds.
 *
 * @param masked null if nothing is
 * @param frames every target key frame; null for a fixed camera
 * @param incidents null for a moving camera
 * @param gone the previous result's events that are no longer there; null without one
 * @param unchecked those of which that is not known
 * @param doubtful the strongest tracks just under the threshold; null for a fixed camera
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
    @Nullable List<Event> gone,
    @Nullable List<Event> unchecked,
    @Nullable List<Event> doubtful,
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
    public @Nullable List<Event> gone;
    public @Nullable List<Event> unchecked;
    public @Nullable List<Event> doubtful;
    public List<Uninspected> uninspected = List.of();
    public final List<String> problems = new ArrayList<>();
    public final List<String> warnings = new ArrayList<>();
    public Map<String, Double> seconds = Map.of();

    /** Finishes it with the verdict that follows. */
    public Report build(double minCoverage) {
      return with(
          Verdict.of(
              events.size() - count(events, Event.Status.ACCEPTED),
              !problems.isEmpty(),
              coverage,
              minCoverage));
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
          gone,
          unchecked,
          doubtful,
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
    draft.gone = gone;
    draft.unchecked = unchecked;
    draft.doubtful = doubtful;
    draft.uninspected = uninspected;
    draft.problems.addAll(problems);
    draft.warnings.addAll(warnings);
    draft.seconds = seconds;
    change.accept(draft);
    return draft.with(verdict);
  }

  private static int count(List<Event> events, Event.Status status) {
    return (int) events.stream().filter(event -> event.status() == status).count();
  }

  public int count(Event.Status status) {
    return count(events, status);
  }

  /** The verdict if only new events counted. */
  public Verdict verdictOnNew() {
    return Verdict.of(count(Event.Status.NEW), !problems.isEmpty(), coverage, minCoverage());
  }

  /** Whether too little was inspected for a clear verdict, whatever was found. */
  public boolean lacksCoverage() {
    return Verdict.of(0, false, coverage, minCoverage()) == Verdict.INCOMPLETE;
  }

  private double minCoverage() {
    return ((Number) settings.getOrDefault("min-coverage", 1)).doubleValue();
  }

  public Input target() {
    return requireNonNull(inputs.get("target"));
  }

  /** How many changes there are, in words. */
  public String findings() {
    String changes = Words.count(count(Event.Status.NEW), gone == null ? "change" : "new change");
    return Stream.of(
            incidents == null || incidents.isEmpty()
                ? ""
                : Words.count(incidents.size(), "incident"),
            changes,
            further(count(Event.Status.KNOWN), "known"),
            further(count(Event.Status.ACCEPTED), "accepted"),
            further(gone == null ? 0 : gone.size(), "gone"),
            further(unchecked == null ? 0 : unchecked.size(), "not checked"))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", "));
  }

  private static String further(int count, String words) {
    return count == 0 ? "" : count + " " + words;
  }

  /** One input, as it was understood. */
  public record Input(
      String path,
      String sha256,
      int width,
      int height,
      int frames,
      double duration,
      @Nullable OffsetDateTime recordedAt,
      @Nullable String recordedAtFrom) {
    /** With its first frame's time, which came from the {@code option} or the {@code metadata}. */
    public Input recordedAt(OffsetDateTime time, String from) {
      return new Input(path, sha256, width, height, frames, duration, time, from);
    }

    public String name() {
      return String.valueOf(Path.of(path).getFileName());
    }
  }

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
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) int referenceIndex,
      @Nullable Double referenceTime,
      double coverage,
      double confidence,
      @Nullable String map,
      @Nullable String mask) {
    /** A mask's grey where nothing was compared. */
    public static final int NOT_COMPARED = 128;

    public Frame withFiles(String mapFile, String maskFile) {
      return new Frame(
          target,
          time,
          reference,
          referenceIndex,
          referenceTime,
          coverage,
          confidence,
          mapFile,
          maskFile);
    }
  }
}
