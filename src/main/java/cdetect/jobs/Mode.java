package cdetect.jobs;

import cdetect.api.BackgroundOptions;
import cdetect.api.RouteOptions;
import cdetect.settings.Options;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The two kinds of job. */
public enum Mode {
  RUN,
  BACKGROUND;

  /**
   * The default of each option that shapes a job's result, and that its report therefore records.
   */
  public List<Record> settings() {
    return this == RUN
        ? List.of(RouteOptions.defaults(), JobOptions.Videos.DEFAULTS)
        : List.of(
            BackgroundOptions.defaults(), JobOptions.Videos.DEFAULTS, JobOptions.Masks.DEFAULTS);
  }

  /** Those of some options that are settings of this mode. */
  public Options settingsAmong(Options options) {
    return options.takenBy(settings());
  }

  /** The names of those that are settings of either mode. */
  public static Set<String> allSettingsAmong(Options options) {
    return options
        .takenBy(Stream.of(values()).flatMap(mode -> mode.settings().stream()).toList())
        .given()
        .keySet();
  }
}
