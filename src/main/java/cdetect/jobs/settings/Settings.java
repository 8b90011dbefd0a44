package cdetect.jobs.settings;

import cdetect.imaging.Ignored;
import cdetect.model.Failure;
import cdetect.model.Span;
import cdetect.model.Words;
import cdetect.storage.Build;
import cdetect.video.Video;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A job's effective settings. Each is noted as it is read, so the report records exactly those that
 * shaped the run, and an option that nothing read is known to have no effect.
 */
public final class Settings {
  private final Mode mode;
  private final Options options;
  private final Map<String, String> defaults;
  private final Set<Option<?>> read = new HashSet<>();
  private final Map<String, Object> effective = new LinkedHashMap<>();

  public Settings(Mode mode, Options options) {
    this.mode = mode;
    this.options = options;
    Catalog.Method method = options.find(Catalog.METHOD).orElse(null);
    if (method != null && method.mode != mode) {
      throw Failure.usage(
          "--method " + Words.of(method) + " belongs to 'cdetect " + Words.of(method.mode) + "'");
    }
    defaults =
        options
            .find(Catalog.PRESET)
            .orElse(Preset.DEFAULT)
            .defaults(mode, method, options.find(Catalog.NETWORK).orElse(null));
    effective.put("version", Build.version("cdetect"));
    effective.put("mode", Words.of(mode));
  }

  /** Returns an option that has a default. */
  public <T> T get(Option<T> option) {
    return find(option).orElseThrow();
  }

  public <T> Optional<T> find(Option<T> option) {
    Optional<T> value =
        options
            .find(option)
            .or(() -> Optional.ofNullable(defaults.get(option.name())).map(option::parse));
    value.ifPresent(found -> settle(option, found));
    return value;
  }

  /** Records the value that an option turned out to mean. */
  public <T> void settle(Option<T> option, T value) {
    read.add(option);
    effective.put(
        option.name(),
        value instanceof Enum<?> word
            ? Words.of(word)
            : value instanceof Path path
                ? path.toAbsolutePath().normalize().toString()
                : value instanceof Number || value instanceof Boolean
                    ? value
                    : String.valueOf(value));
  }

  public List<String> ignoredRegions() {
    List<String> regions =
        options.all(Catalog.IGNORE).stream()
            .map(region ->
                Ignored.isImage(region)
                    ? Path.of(region).toAbsolutePath().normalize().toString()
                    : region)
            .toList();
    read.add(Catalog.IGNORE);
    effective.put(Catalog.IGNORE.name(), regions);
    return regions;
  }

  public Span span(Option<Double> start, Option<Double> end) {
    Span span = new Span(find(start).orElse(Span.ALL.start()), find(end).orElse(Span.ALL.end()));
    if (span.length() <= 0) {
      throw Failure.usage(end + " must be later than " + start);
    }
    return span;
  }

  /** The frame rate for {@link Video#open}, which is a setting only where an input needs one. */
  public double fps(Path... inputs) {
    if (options.find(Catalog.FPS).isPresent()) {
      return Arrays.stream(inputs).allMatch(Video::isTimed) ? Video.OWN_RATE : get(Catalog.FPS);
    }
    if (Arrays.stream(inputs).anyMatch(Files::isDirectory)) {
      settle(Catalog.FPS, (double) Video.IMAGES_PER_SECOND);
    }
    return Video.OWN_RATE;
  }

  /** The settings that were given and that nothing has read. */
  public List<Option<?>> unread() {
    return Catalog.settingsOf(mode).stream()
        .filter(option -> options.given().contains(option) && !read.contains(option))
        .toList();
  }

  public Map<String, Object> effective() {
    return new LinkedHashMap<>(effective);
  }
}
