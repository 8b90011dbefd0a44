package cdetect.settings;

import cdetect.imaging.Ignored;
import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import cdetect.storage.Text;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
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

  /** Reads a file, if there is one, that may set the options of some records. */
  public static Options read(@Nullable Path file, List<? extends Record> records) {
    if (file == null) {
      return Options.NONE;
    }
    List<Option> allowed = Options.optionsOf(records);
    // A report's inputs are left out where the jobs bring their own.
    boolean ownInputs =
        isReport(file) && allowed.stream().noneMatch(option -> option.name().equals("truth"));
    Map<String, List<String>> given = new LinkedHashMap<>();
    entries(file)
        .forEachEntry((key, value) -> {
          if (!DESCRIPTIVE.contains(key) && !(ownInputs && INPUTS.contains(key))) {
            Option option = option(file, key, allowed);
            given.put(option.name(), texts(file, option, value));
          }
        });
    try {
      return new Options(given).checked(records);
    } catch (Failure e) {
      throw Failure.usage(file + ": " + e.getMessage());
    }
  }

  /** Whether a file sets an option; false if it cannot be read. */
  public static boolean sets(@Nullable Path file, String option) {
    try {
      return file != null && entries(file).has(option);
    } catch (Failure e) {
      return false;
    }
  }

  private static boolean isReport(Path file) {
    return file.toString().endsWith(".json");
  }

  private static JsonNode entries(Path file) {
    if (file.toFile().length() > MAX_BYTES) {
      throw Failure.input(file, "is too large to be a configuration");
    }
    if (!isReport(file)) {
      try {
        return new TomlMapper().readTree(Text.read(file));
      } catch (JacksonException e) {
        throw Failure.usage(file + ": " + Json.explain(e));
      }
    }
    JsonNode json = Json.read(file, JsonNode.class);
    if (!(json.path("settings") instanceof ObjectNode settings)) {
      return json;
    }
    JsonNode inputs = json.path("inputs");
    inputs.forEachEntry((role, input) -> {
      if (role.startsWith("reference")) {
        settings.withArrayProperty("ref").add(input.path("path"));
      } else {
        settings.set(inputs.has("reference") ? "target" : "input", input.path("path"));
      }
    });
    return settings;
  }

  private static Option option(Path file, String key, List<Option> allowed) {
    String name = key.replace('_', '-');
    Option nearest =
        allowed.stream()
            .filter(option -> !option.name().equals("config"))
            .max(
                Comparator.comparingDouble(
                    option -> option.name().equals(name) ? 2 : Words.likeness(name, option.name())))
            .orElseThrow();
    if (!nearest.name().equals(name)) {
      throw Failure.usage(
          "%s: '%s' is not a key that can be set here; did you mean '%s'?"
              .formatted(file, key, nearest.name()));
    }
    return nearest;
  }

  private static List<String> texts(Path file, Option option, JsonNode value) {
    List<JsonNode> values = value.isArray() ? value.valueStream().toList() : List.of(value);
    boolean commaList = option.label().endsWith(",...");
    if (!values.stream().allMatch(JsonNode::isValueNode)
        || (value.isArray() && !option.isRepeated() && !commaList)) {
      throw Failure.usage(
          file
              + ": '"
              + option.name()
              + "' takes "
              + (option.isRepeated() ? "a list of strings" : "one value"));
    }
    List<String> texts = values.stream().map(ConfigFile::text).toList();
    return commaList
        ? List.of(String.join(",", texts))
        : texts.stream()
            .map(text -> isPath(option, text) ? Disk.beside(file, text).toString() : text)
            .toList();
  }

  private static boolean isPath(Option option, String text) {
    return option.type() == Path.class
        ? !(option.label().endsWith("|none") && text.equals("none"))
        : option.label().equals("REGION") && Ignored.isImage(text);
  }

  /** A value as it would be typed: {@code 30.0} is {@code 30}, where Jackson gives {@code 3E+1}. */
  private static String text(JsonNode value) {
    return value.isFloatingPointNumber()
        ? Words.plain(value.numberValue().doubleValue())
        : value.asString("null");
  }
}
