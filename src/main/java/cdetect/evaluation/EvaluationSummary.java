package cdetect.evaluation;

import static java.util.Objects.requireNonNull;

import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.storage.Build;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code summary.json} holds.
 *
 * @param overall over all clips: rates are means, counts are sums, and the density rules take their
 *     worst
 * @param suites the same for each sub-folder of the data
 */
public record EvaluationSummary(
    int schemaVersion,
    String version,
    Map<String, Number> overall,
    Map<String, Map<String, Number>> suites,
    List<Clip> clips) {
  /** One clip's figures; none if it failed, which {@code problem} explains. */
  public record Clip(
      String name, String mode, @Nullable String problem, Map<String, Number> figures) {
    public Clip {
      requireNonNull(name);
      figures.values().forEach(Objects::requireNonNull);
    }

    String suite() {
      return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }
  }

  public EvaluationSummary {
    clips = List.copyOf(clips);
  }

  public static EvaluationSummary of(List<Clip> clips) {
    return new EvaluationSummary(
        Report.SCHEMA_VERSION,
        Build.version("cdetect"),
        combined(clips),
        clips.stream()
            .filter(clip -> !clip.suite().isEmpty())
            .collect(
                Collectors.groupingBy(
                    Clip::suite,
                    TreeMap::new,
                    Collectors.collectingAndThen(
                        Collectors.toList(), EvaluationSummary::combined))),
        clips);
  }

  private static Map<String, Number> combined(List<Clip> clips) {
    return clips.stream()
        .flatMap(clip -> clip.figures().entrySet().stream())
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey,
                LinkedHashMap::new,
                Collectors.collectingAndThen(Collectors.toList(), EvaluationSummary::combine)));
  }

  private static Number combine(List<Map.Entry<String, Number>> figures) {
    DoubleSummaryStatistics values =
        figures.stream().mapToDouble(figure -> figure.getValue().doubleValue()).summaryStatistics();
    Figure figure = Metrics.figure(figures.getFirst().getKey()).orElseThrow();
    return switch (figure.overall()) {
      case SUM -> (Number) (int) values.getSum();
      case MEAN -> (Number) Words.round(values.getAverage());
      case WORST -> (Number) (figure.lowerIsBetter() ? values.getMax() : values.getMin());
    };
  }

  /**
   * One line for each figure of a baseline that is missing here, or worse by more than the
   * tolerance.
   */
  public List<String> regressionsFrom(EvaluationSummary baseline, double tolerance) {
    Map<String, Clip> byName = clips.stream().collect(Collectors.toMap(Clip::name, clip -> clip));
    List<String> lines = new ArrayList<>();
    for (Clip before : baseline.clips) {
      Clip now = byName.get(before.name());
      if (now == null) {
        lines.add(before.name() + ": the clip is missing");
        continue;
      }
      before
          .figures()
          .forEach((figure, old) -> {
            Number value = now.figures().get(figure);
            if (value == null) {
              lines.add(before.name() + ": " + figure + " is missing; it was " + old);
            } else if (isWorse(
                Metrics.figure(figure).orElseThrow(),
                old.doubleValue(),
                value.doubleValue(),
                tolerance)) {
              lines.add(before.name() + ": " + figure + " got worse, from " + old + " to " + value);
            }
          });
    }
    return lines;
  }

  private static boolean isWorse(Figure figure, double old, double value, double tolerance) {
    int better = figure.lowerIsBetter() ? -1 : 1;
    boolean enough = better * (value - figure.enough()) >= 0;
    return better * (old - value) > tolerance + 1e-9 && !enough;
  }

  /**
   * A row for each clip, suite and the whole, with those of the wanted figures that any clip has.
   */
  public Table table(Predicate<String> wanted) {
    Map<String, Map<String, Number>> rows = new LinkedHashMap<>();
    clips.forEach(clip -> rows.put(clip.name(), clip.figures()));
    suites.forEach((suite, figures) -> rows.put(suite + "/*", figures));
    rows.put("(all)", overall);
    return Table.of("", "", "clip", rows, wanted);
  }
}
