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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code summary.json} holds.
 *
 * @param overall over all clips: rates are means, counts are sums, and the density rules take their
 *     worst
 * @param suites the same for each sub-folder of the data
 */
public record Scoreboard(
    int schemaVersion,
    String version,
    Map<String, Number> overall,
    Map<String, Map<String, Number>> suites,
    List<Clip> clips) {
  private static final Pattern LOWER_IS_BETTER =
      Pattern.compile("falseAlarms|duplicates|longestGap|temporalError\\.mean|.*Fpr|.*Distance");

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

  public Scoreboard {
    clips = List.copyOf(clips);
  }

  public static Scoreboard of(List<Clip> clips) {
    return new Scoreboard(
        Report.SCHEMA_VERSION,
        Build.version("cdetect"),
        combined(clips),
        clips.stream()
            .filter(clip -> !clip.suite().isEmpty())
            .collect(
                Collectors.groupingBy(
                    Clip::suite,
                    TreeMap::new,
                    Collectors.collectingAndThen(Collectors.toList(), Scoreboard::combined))),
        clips);
  }

  private static Map<String, Number> combined(List<Clip> clips) {
    return clips.stream()
        .flatMap(clip -> clip.figures().entrySet().stream())
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey,
                LinkedHashMap::new,
                Collectors.collectingAndThen(Collectors.toList(), Scoreboard::combine)));
  }

  private static Number combine(List<Map.Entry<String, Number>> figures) {
    DoubleSummaryStatistics values =
        figures.stream().mapToDouble(figure -> figure.getValue().doubleValue()).summaryStatistics();
    if (figures.get(0).getValue() instanceof Integer) {
      return (int) values.getSum();
    }
    return Words.round(
        switch (figures.get(0).getKey()) {
          case "comparedPerSecond" -> values.getMin();
          case "longestGap" -> values.getMax();
          default -> values.getAverage();
        });
  }

  /**
   * One line for each figure of a baseline that is missing here, or worse by more than the
   * tolerance.
   */
  public List<String> regressionsFrom(Scoreboard baseline, double tolerance) {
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
            } else if ((old.doubleValue() - value.doubleValue())
                        * (LOWER_IS_BETTER.matcher(figure).matches() ? -1 : 1)
                    > tolerance + 1e-9
                && !isDenseEnough(figure, value.doubleValue())) {
              lines.add(before.name() + ": " + figure + " got worse, from " + old + " to " + value);
            }
          });
    }
    return lines;
  }

  /**
   * How densely a video is looked at follows the patrol's speed, so any density within the
   * documented limits is as good as another.
   */
  private static boolean isDenseEnough(String figure, double value) {
    return (figure.equals("comparedPerSecond") && value >= 1.5)
        || (figure.equals("longestGap") && value <= 1);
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
