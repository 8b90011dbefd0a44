package cdetect.jobs.settings;

import cdetect.model.Failure;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The options that a user gave, as text that has been checked. */
public final class Options {
  public static final Options NONE = new Options(Map.of());

  private final Map<Option<?>, List<String>> given;

  private final Set<Option<?>> fromFile;

  public Options(Map<Option<?>, List<String>> given) {
    this(given, Set.of());
  }

  private Options(Map<Option<?>, List<String>> given, Set<Option<?>> fromFile) {
    this.fromFile = fromFile;
    this.given = new LinkedHashMap<>(given);
    given.forEach((option, texts) -> texts.forEach(option::parse));
  }

  public Set<Option<?>> given() {
    return Collections.unmodifiableSet(given.keySet());
  }

  public <T> List<T> all(Option<T> option) {
    return given.getOrDefault(option, List.of()).stream().map(option::parse).toList();
  }

  public <T> Optional<T> find(Option<T> option) {
    return all(option).stream().findFirst();
  }

  public <T> T require(Option<T> option) {
    return find(option)
        .orElseThrow(() -> Failure.usage(option + " " + option.label() + " is required"));
  }

  public boolean isSet(Option<Boolean> flag) {
    return find(flag).orElse(false);
  }

  /** Returns these options, with the gaps filled from weaker ones. */
  public Options over(Options weaker) {
    Map<Option<?>, List<String>> merged = new LinkedHashMap<>(weaker.given);
    merged.putAll(given);
    return new Options(merged);
  }

  public Options with(Option<?> option, String text) {
    return new Options(Map.of(option, List.of(text))).over(this);
  }

  public Options only(Predicate<Option<?>> kept) {
    Map<Option<?>, List<String>> some = new LinkedHashMap<>(given);
    some.keySet().removeIf(kept.negate());
    return new Options(some);
  }

  /** Returns these options, with the gaps filled from the file that {@code --config} names. */
  public Options withConfig(Collection<Option<?>> allowed) {
    Options file = ConfigFile.read(find(Catalog.CONFIG), allowed);
    return new Options(over(file).given, file.only(option -> !given.containsKey(option)).given());
  }

  /** Those that did not come from {@code --config}. */
  public Options typed() {
    return only(option -> !fromFile.contains(option));
  }

  /** Those that a job of one mode takes, when they were given for jobs of both. */
  public Options forMode(Mode mode) {
    return only(option ->
        option.equals(Catalog.METHOD)
            ? require(Catalog.METHOD).mode == mode
            : Catalog.settingsOf(mode).contains(option) || option.equals(Catalog.NO_CACHE));
  }
}
