package cdetect.settings;

import cdetect.model.Failure;
import cdetect.model.Span;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Times within a video, as people write them. */
public final class Times {
  private Times() {}

  /** Reads seconds, {@code MM:SS} or {@code HH:MM:SS}, or throws IllegalArgumentException. */
  public static Duration parse(String text) {
    if (!text.matches("\\d{1,9}(:[0-5]?\\d){0,2}(\\.\\d+)?")) {
      throw new IllegalArgumentException(text);
    }
    return of(
        Arrays.stream(text.split(":"))
            .mapToDouble(Double::parseDouble)
            .reduce(0, (sum, part) -> 60 * sum + part));
  }

  public static Duration of(double seconds) {
    return Duration.ofSeconds((long) seconds, Math.round(seconds % 1 * 1e9));
  }

  public static double seconds(Duration time) {
    return BigDecimal.valueOf(time.toSeconds())
        .add(BigDecimal.valueOf(time.toNanosPart(), 9))
        .doubleValue();
  }

  /** The part of a video between two options, either of which may be null. */
  public static Span span(String prefix, @Nullable Duration start, @Nullable Duration end) {
    Checks.notNegative(prefix + "start", start);
    Span span =
        new Span(start == null ? 0 : seconds(start), end == null ? Span.ALL.end() : seconds(end));
    if (span.length() <= 0) {
      throw Failure.usage("--" + prefix + "end must be later than --" + prefix + "start");
    }
    return span;
  }
}
