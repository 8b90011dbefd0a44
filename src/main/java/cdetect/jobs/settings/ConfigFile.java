package cdetect.jobs.settings;

import cdetect.imaging.Ignored;
import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import cdetect.storage.Text;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * Options from a TOML file, or from the {@code settings} of a report. Paths in it are relative to
 * it.
 */
public final class ConfigFile {
  private static final long MAX_BYTES = 256L << 20;

  /** What a report's settings hold besides options. */
  private static final Set<String> DESCRIPTIVE = Set.of("version", "mode");

  private static final Set<String> INPUTS = Set.of("ref", "target", "input");

  private ConfigFile() {}

  /** Reads a file, if there is one, that may set the allowed options. */
  public static Options read(Optional<Path> file, Collection<Option<?>> allowed) {
    return file.map(path -> read(path, allowed)).orElse(Options.NONE);
  }

  /** Whether a file sets an option; false if it cannot be read. */
  public static boolean sets(Optional<Path> file, Option<?> option) {
    try {
      return file.isPresent() && entries(file.get()).has(option.name());
    } catch (Failure e) {
      return false;
    }
  }

  private static Options read(Path file, Collection<Option<?>> allowed) {
    Map<Option<?>, List<String>> given = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : entries(file).properties()) {
      // A report's inputs are left out where the jobs bring their own.
      boolean foreignInput =
          file.toString().endsWith(".json")
              && INPUTS.contains(entry.getKey())
              && !allowed.contains(Catalog.TRUTH);
      if (!DESCRIPTIVE.contains(entry.getKey()) && !foreignInput) {
        Option<?> option = option(file, entry.getKey(), allowed);
        given.put(option, texts(file, option, entry.getValue()));
      }
    }
    try {
      return new Options(given);
    } catch (Failure e) {
      throw Failure.usage(file + ": " + e.getMessage());
    }
  }

  private static JsonNode entries(Path file) {
    if (file.toFile().length() > MAX_BYTES) {
      throw Failure.input(file, "is too large to be a configuration");
    }
    if (file.toString().endsWith(".json")) {
      JsonNode json = Json.read(file, JsonNode.class);
      if (!(json.path("settings") instanceof ObjectNode settings)) {
        return json;
      }
      json.path("inputs")
          .forEachEntry((role, input) ->
              settings.set(
                  role.equals("reference")
                      ? "ref"
                      : json.path("inputs").has("reference") ? "target" : "input",
                  input.path("path")));
      return settings;
    }
    try {
      return new TomlMapper().readTree(Text.read(file));
    } catch (JacksonException e) {
      throw Failure.usage(file + ": " + Json.explain(e));
    }
  }

  private static Option<?> option(Path file, String key, Collection<Option<?>> allowed) {
    String name = key.replace('_', '-');
    Option<?> nearest =
        allowed.stream()
            .filter(option -> !option.equals(Catalog.CONFIG))
            .max(
                Comparator.comparingDouble(
                    option -> option.name().equals(name) ? 2 : Words.likeness(name, option.name())))
            .orElseThrow();
    if (!nearest.name().equals(name)) {
      throw Failure.usage(
          file
              + ": '"
              + key
              + "' is not a key that can be set here; did you mean '"
              + nearest.name()
              + "'?");
    }
    return nearest;
  }

  private static List<String> texts(Path file, Option<?> option, JsonNode value) {
    List<JsonNode> values = value.isArray() ? value.valueStream().toList() : List.of(value);
    boolean regions = option.equals(Catalog.IGNORE);
    if (!values.stream().allMatch(JsonNode::isValueNode)
        || (value.isArray() && !regions && !option.equals(Catalog.SCALES))) {
      throw Failure.usage(
          file
              + ": '"
              + option.name()
              + "' takes "
              + (regions ? "a list of strings, such as [\"0,0,420,60\"]" : "one value"));
    }
    if (option.equals(Catalog.SCALES)) {
      return List.of(values.stream().map(ConfigFile::text).collect(Collectors.joining(",")));
    }
    return values.stream()
        .map(ConfigFile::text)
        .map(text ->
            option.isPath() || (regions && Ignored.isImage(text))
                ? Disk.beside(file, text).toString()
                : text)
        .toList();
  }

  /** A value as it would be typed: {@code 30.0} is {@code 30}, where Jackson gives {@code 3E+1}. */
  private static String text(JsonNode value) {
    double number = value.isFloatingPointNumber() ? value.numberValue().doubleValue() : Double.NaN;
    return Double.isFinite(number) ? Option.plain(number) : value.asString("null");
  }
}
