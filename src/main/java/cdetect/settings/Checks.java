package cdetect.settings;

import cdetect.model.Failure;
import cdetect.model.Words;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What the records of options check as they are made. */
public final class Checks {
  private Checks() {}

  /** Null passes, as an option that is not given. */
  public static void range(String option, @Nullable Number value, double least, double most) {
    if (value != null && !(value.doubleValue() >= least && value.doubleValue() <= most)) {
      throw Failure.usage(
          "--%s '%s': expected a number from %s to %s"
              .formatted(
                  option, Words.plain(value.doubleValue()), Words.plain(least), Words.plain(most)));
    }
  }

  public static void notNegative(String option, @Nullable Duration value) {
    range(option, value == null ? null : Times.seconds(value), 0, 1e9);
  }

  public static <T> T required(String option, @Nullable T value) {
    if (value == null) {
      throw Failure.usage("--" + option + " is required");
    }
    return value;
  }
}
