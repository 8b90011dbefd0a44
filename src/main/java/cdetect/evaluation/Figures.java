package cdetect.evaluation;

import cdetect.model.Report;
import cdetect.model.Words;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import tools.jackson.databind.JsonNode;

/**
 * Named figures, in the order in which they were added. Counts are integers, and rates are rounded.
 */
public final class Figures {
  /** The group that holds a clip's cells of the papers' tables. */
  public static final String TABLES = "tables";

  private final Map<String, Object> values = new LinkedHashMap<>();

  void count(String name, int count) {
    values.put(name, count);
  }

  void rate(String name, double rate) {
    values.put(name, Words.round(rate));
  }

  /** Leaves out a rate that is undefined. */
  void rate(String name, OptionalDouble rate) {
    rate.ifPresent(value -> rate(name, value));
  }

  public void group(String name, Figures group) {
    if (!group.values.isEmpty()) {
      values.put(name, group.values);
    }
  }

  /** The share of the values for which a test holds; empty if there are none. */
  static OptionalDouble share(double[] values, DoublePredicate test) {
    return Arrays.stream(values).map(value -> test.test(value) ? 1 : 0).average();
  }

  /** What {@code metrics.json} holds. */
  public Map<String, Object> toMetrics() {
    Map<String, Object> metrics =
        new LinkedHashMap<>(Map.of("schemaVersion", Report.SCHEMA_VERSION));
    metrics.putAll(values);
    return metrics;
  }

  public Map<String, Object> values() {
    return Collections.unmodifiableMap(values);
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
