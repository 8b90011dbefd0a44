package cdetect.evaluation;

import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.storage.Json;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What {@code metrics.json} holds: groups of figures, which the file lists as one. A figure that is
 * undefined is null, and left out.
 *
 * @param tables the cells of the papers' tables, each named {@code table|row|column}
 */
public record Metrics(List<Record> groups, Map<String, Double> tables) {
  public static final String TABLES = "tables";

  /** The maps' areas under the ROC curve. */
  public record Pixels(
      @Figure(headline = true) @Nullable Double auc, @Figure @Nullable Double aucPerFrame) {}

  /** How close the matched reference frames are to the true ones. */
  public record Matches(
      @Figure(headline = true) @Nullable Double within500ms,
      @Figure(headline = true) @Nullable Double within100ms,
      @Figure @Nullable Double within2frames,
      @Figure @Nullable Double offRouteFlagged,
      @Nullable TemporalError temporalError) {}

  /** Equation 8 of Watanabe et al. */
  public record TemporalError(
      @Figure @Nullable Double exact,
      @Figure @Nullable Double atMost1,
      @Figure @Nullable Double atMost2,
      @Figure(lowerIsBetter = true) @Nullable Double mean) {}

  /** How densely the video was sampled, which follows the patrol's speed. */
  public record Density(
      @Figure(overall = Figure.Overall.WORST, enough = 1.5) double comparedPerSecond,
      @Figure(overall = Figure.Overall.WORST, enough = 1, lowerIsBetter = true)
          double longestGap) {}

  /** Events against true changes. */
  public record Events(
      @Figure(overall = Figure.Overall.SUM, headline = true) int changes,
      @Figure(overall = Figure.Overall.SUM, headline = true) int found,
      @Figure(overall = Figure.Overall.SUM, headline = true, lowerIsBetter = true) int falseAlarms,
      @Figure(overall = Figure.Overall.SUM, headline = true, lowerIsBetter = true)
          int duplicates) {}

  /** The VDAO benchmark's rates, and their distance from a perfect detector. */
  public record Frames(
      @Figure @Nullable Double frameTpr,
      @Figure(lowerIsBetter = true) @Nullable Double frameFpr,
      @Figure(lowerIsBetter = true) @Nullable Double frameDistance,
      @Figure @Nullable Double objectTpr,
      @Figure(lowerIsBetter = true) @Nullable Double objectFpr,
      @Figure(lowerIsBetter = true) @Nullable Double objectDistance) {}

  /** The mask of a pair of stills. */
  public record Pair(@Figure(headline = true) @Nullable Double f1) {}

  /** A fixed camera's masks. */
  public record Masks(
      @Figure(headline = true) @Nullable Double f,
      @Figure(headline = true) @Nullable Double precision,
      @Figure(headline = true) @Nullable Double recall,
      @Figure(headline = true) @Nullable Double iou) {}

  private static final Map<String, Figure> FIGURES = new HashMap<>();

  static {
    for (Class<?> group : Metrics.class.getDeclaredClasses()) {
      String prefix = group == TemporalError.class ? "temporalError." : "";
      Arrays.stream(group.getRecordComponents())
          .filter(part -> part.isAnnotationPresent(Figure.class))
          .forEach(part -> FIGURES.put(prefix + part.getName(), part.getAnnotation(Figure.class)));
    }
  }

  public Metrics(List<Record> groups) {
    this(groups, Map.of());
  }

  /** How a figure compares, by its name in {@link #flat}. */
  public static Optional<Figure> figure(String name) {
    return Optional.ofNullable(FIGURES.get(name));
  }

  public static boolean isHeadline(String name) {
    return figure(name).filter(Figure::headline).isPresent();
  }

  static @Nullable Double rate(OptionalDouble rate) {
    return rate.isPresent() ? Words.round(rate.getAsDouble()) : null;
  }

  /** The share of the values for which a test holds; null if there are none. */
  static @Nullable Double share(double[] values, DoublePredicate test) {
    return rate(Arrays.stream(values).map(value -> test.test(value) ? 1 : 0).average());
  }

  public Metrics withTables(Map<String, Double> cells) {
    return new Metrics(groups, cells);
  }

  @JsonValue
  public ObjectNode toJson() {
    ObjectNode json = Json.MAPPER.createObjectNode().put("schemaVersion", Report.SCHEMA_VERSION);
    groups.forEach(group -> json.setAll(Json.MAPPER.<ObjectNode>valueToTree(group)));
    return tables.isEmpty() ? json : json.set(TABLES, Json.MAPPER.valueToTree(tables));
  }

  public Map<String, Number> flat() {
    return flat(toJson());
  }

  /** The figures of a {@code metrics.json}, with those of a group named {@code group.figure}. */
  public static Map<String, Number> flat(JsonNode metrics) {
    Map<String, Number> flat = new LinkedHashMap<>();
    metrics.forEachEntry((name, value) -> {
      if (value.isNumber() && !name.equals("schemaVersion")) {
        flat.put(name, value.numberValue());
      } else if (!name.equals(TABLES)) {
        flat(value).forEach((inner, number) -> flat.put(name + "." + inner, number));
      }
    });
    return flat;
  }
}
