package cdetect.api;

import cdetect.settings.Binder;
import cdetect.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The options of a comparison along a route, a record for each stage. */
public record RouteOptions(
    @Setting("The set of defaults: cdetect's best, or the published method.") Preset preset,
    InputOptions input,
    AlignmentOptions alignment,
    ComparisonOptions comparison,
    InferenceOptions inference,
    HistoryOptions history) {
  public static RouteOptions defaults() {
    return new RouteOptions(
        Preset.DEFAULT,
        InputOptions.DEFAULTS,
        AlignmentOptions.DEFAULTS,
        ComparisonOptions.DEFAULTS,
        InferenceOptions.DEFAULTS,
        HistoryOptions.DEFAULTS);
  }

  public static RouteOptions paper() {
    return new RouteOptions(
        Preset.PAPER,
        InputOptions.DEFAULTS,
        AlignmentOptions.PAPER,
        ComparisonOptions.PAPER,
        InferenceOptions.PAPER,
        HistoryOptions.DEFAULTS);
  }

  /**
   * Takes options by their names on the command line. The others get the defaults that suit them.
   */
  public static RouteOptions parse(Map<String, List<String>> given) {
    RouteOptions asked = Binder.bind(defaults(), given);
    ComparisonOptions suited =
        ComparisonOptions.of(asked.preset, asked.comparison.method(), asked.comparison.network());
    RouteOptions options =
        Binder.bind((asked.preset == Preset.PAPER ? paper() : defaults()).with(suited), given);
    options.comparison.checkScales();
    return options;
  }

  public RouteOptions with(InputOptions stage) {
    return new RouteOptions(preset, stage, alignment, comparison, inference, history);
  }

  public RouteOptions with(AlignmentOptions stage) {
    return new RouteOptions(preset, input, stage, comparison, inference, history);
  }

  public RouteOptions with(ComparisonOptions stage) {
    return new RouteOptions(preset, input, alignment, stage, inference, history);
  }

  public RouteOptions with(InferenceOptions stage) {
    return new RouteOptions(preset, input, alignment, comparison, stage, history);
  }

  public RouteOptions with(HistoryOptions stage) {
    return new RouteOptions(preset, input, alignment, comparison, inference, stage);
  }

  /** Sets one option by its name on the command line, as in {@code with("start", "1:30")}. */
  public RouteOptions with(String option, Object... values) {
    return Binder.with(this, option, values);
  }

  public RouteOptions withThreshold(double threshold) {
    return with("threshold", threshold);
  }

  /** The names of the options that the others leave with no effect. */
  public List<String> idle() {
    return Stream.concat(alignment.idle(), comparison.idle()).toList();
  }
}
