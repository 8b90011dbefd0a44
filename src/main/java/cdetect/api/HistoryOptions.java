package cdetect.api;

import cdetect.settings.Setting;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the route, which a patrol's events are held against. What is null is not set.
 */
public record HistoryOptions(
    @Setting(label = "RESULT|none", value = "Tell new changes from those that this result had.")
        @Nullable Path previous,
    @Setting(label = "DIR", value = "Do not alarm for the changes that 'cdetect accept' put here.")
        @Nullable Path accepted,
    @Setting(
            label = "FILE",
            value = "Names along the reference, as CSV (time,name,lat,lon) or as its GPX track.")
        @Nullable Path places) {
  public static final HistoryOptions DEFAULTS = new HistoryOptions(null, null, null);

  public HistoryOptions {
    previous = Path.of("none").equals(previous) ? null : previous;
  }
}
