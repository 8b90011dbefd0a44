package cdetect.api;

import cdetect.settings.Binder;
import cdetect.settings.Checks;
import cdetect.settings.Setting;
import java.time.Duration;
import java.util.List;

/** The options for a fixed camera. */
public record BackgroundOptions(
    @Setting("The set of defaults: cdetect's best, or the published method.") Preset preset,
    InputOptions input,
    @Setting("The model: kernel densities, or one of the paper's comparisons.") Method method,
    @Setting(label = "T", value = "From 0 to 1; a higher one reports less.") double threshold,
    @Setting(label = "SHARE", value = "The share of the picture that an event must cover.")
        double minArea,
    @Setting("How long an event must last, in seconds.") Duration minDuration,
    @Setting("Events fewer seconds apart than this are one incident.") Duration incidentGap,
    @Setting("Clean up the masks of the paper's method.") boolean morphology,
    @Setting("Write the paper's thresholds as thresholds.png.") boolean thresholdMap) {
  /** Full-covariance kernel densities, the same with a diagonal one, or a mixture of Gaussians. */
  public enum Method {
    KDE,
    DIAGONAL,
    MOG2
  }

  public BackgroundOptions {
    Checks.range("threshold", threshold, 0, 1);
    Checks.range("min-area", minArea, 0, 1);
    Checks.notNegative("min-duration", minDuration);
    Checks.notNegative("incident-gap", incidentGap);
  }

  public static BackgroundOptions defaults() {
    return new BackgroundOptions(
        Preset.DEFAULT,
        InputOptions.DEFAULTS,
        Method.KDE,
        0.5,
        0.001,
        Duration.ofMillis(300),
        Duration.ofSeconds(5),
        false,
        false);
  }

  public static BackgroundOptions paper() {
    return defaults().with("preset", "paper");
  }

  /** Sets one option by its name on the command line, as in {@code with("min-area", 0.01)}. */
  public BackgroundOptions with(String option, Object... values) {
    return Binder.with(this, option, values);
  }

  /** Whether the model is the paper's own. */
  boolean isLiteral() {
    return method == Method.DIAGONAL || (preset == Preset.PAPER && method == Method.KDE);
  }

  /** The names of the options that the others leave with no effect. */
  public List<String> idle() {
    return !isLiteral()
        ? List.of("morphology", "threshold-map")
        : method == Method.KDE ? List.of() : List.of("threshold-map");
  }
}
