package cdetect.settings;

import static java.util.Objects.requireNonNull;

import cdetect.model.Failure;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The options that a user gave, as text by name.
 *
 * @param fromFile those that came from {@code --config}
 */
public record Options(Map<String, List<String>> given, Set<String> fromFile) {
  public static final Options NONE = new Options(Map.of());

  public Options(Map<String, List<String>> given) {
    this(given, Set.of());
  }

  public <T extends Record> T bind(T defaults) {
    return Binder.bind(defaults, given);
  }

  public boolean has(String name) {
    return given.containsKey(name);
  }

  /** Returns these options, with the gaps filled from weaker ones. */
  public Options over(Options weaker) {
    Map<String, List<String>> merged = new LinkedHashMap<>(weaker.given);
    merged.putAll(given);
    return new Options(merged);
  }

  /** As {@link #over}, for those of a configuration file. */
  public Options overFile(Options file) {
    return new Options(over(file).given, file.only(name -> !has(name)).given.keySet());
  }

  public Options with(String name, Object value) {
    return new Options(Map.of(name, List.of(value.toString()))).over(this);
  }

  public Options only(Predicate<String> kept) {
    Map<String, List<String>> some = new LinkedHashMap<>(given);
    some.keySet().removeIf(kept.negate());
    return new Options(some);
  }

  /** Those that did not come from {@code --config}. */
  public Options typed() {
    return only(name -> !fromFile.contains(name));
  }

  /**
   * Those that one of some records takes: it has the option, and knows the word if it is a choice.
   */
  public Options takenBy(List<? extends Record> records) {
    List<Option> options = optionsOf(records);
    return only(name ->
        options.stream()
            .anyMatch(option ->
                option.name().equals(name)
                    && (option.choices().isEmpty()
                        || option
                            .choices()
                            .contains(
                                requireNonNull(given.get(name))
                                    .getLast()
                                    .toLowerCase(Locale.ROOT)))));
  }

  /** Checks each value on its own, against the first of some records that takes it. */
  public Options checked(List<? extends Record> records) {
    given.keySet().stream()
        .map(name -> only(name::equals))
        .forEach(one -> {
          List<? extends Record> takers =
              records.stream()
                  .filter(record -> !one.takenBy(List.of(record)).given.isEmpty())
                  .toList();
          (takers.isEmpty() ? records : takers.subList(0, 1)).forEach(one::bind);
        });
    return this;
  }

  public static List<Option> optionsOf(List<? extends Record> records) {
    return records.stream().flatMap(record -> Option.of(record.getClass()).stream()).toList();
  }

  /** Fails if any options would have no effect. */
  public static void refuse(Collection<String> idle) {
    if (!idle.isEmpty()) {
      throw Failure.usage(
          "--"
              + String.join(" and --", idle)
              + " would have no effect with these inputs and options");
    }
  }
}
