package cdetect.jobs.settings;

import static java.util.Objects.requireNonNull;

import cdetect.model.Failure;
import cdetect.model.Words;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * One option, as the command line, a configuration file and a report's settings all name it.
 *
 * @param label stands for the value in help; empty for a flag
 * @param parser throws {@link IllegalArgumentException} with what it expected
 */
public record Option<T>(String name, String label, Function<String, T> parser, String help) {
  private static final Function<String, Path> PATH = Option::toPath;

  public boolean isFlag() {
    return label.isEmpty();
  }

  boolean isPath() {
    return parser.equals(PATH);
  }

  public T parse(String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw Failure.usage(this + " '" + text + "': expected " + e.getMessage());
    }
  }

  @Override
  public String toString() {
    return "--" + name;
  }

  static Option<Boolean> flag(String name, String help) {
    return new Option<>(
        name, "", text -> Boolean.valueOf(matching(text, "true|false", "true or false")), help);
  }

  static Option<Path> path(String name, String label, String help) {
    return new Option<>(name, label, PATH, help);
  }

  static Option<Double> number(String name, String label, double least, double most, String help) {
    String expected =
        "a number from " + plain(least) + " to " + plain(most) + ", with a decimal point";
    return new Option<>(
        name,
        label,
        text ->
            inRange(
                Double.parseDouble(matching(text, "(\\d+\\.?\\d*|\\.\\d+)([eE]-?\\d+)?", expected)),
                least,
                most,
                expected),
        help);
  }

  static Option<Integer> integer(String name, int least, int most, String help) {
    String expected = "a whole number from " + least + " to " + most;
    return new Option<>(
        name,
        "N",
        text ->
            (int)
                inRange(
                    Integer.parseInt(matching(text, "\\d{1,9}", expected)), least, most, expected),
        help);
  }

  @SafeVarargs
  static <E extends Enum<E>> Option<E> choice(String name, String help, E... values) {
    Map<String, E> byWord = new LinkedHashMap<>();
    for (E value : values) {
      byWord.put(Words.of(value), value);
    }
    String words = String.join("|", byWord.keySet());
    return new Option<>(
        name,
        words,
        text ->
            requireNonNull(
                byWord.get(
                    matching(
                        text.toLowerCase(Locale.ROOT),
                        words,
                        "one of " + words.replace("|", ", ")))),
        help);
  }

  /** Seconds, {@code MM:SS} or {@code HH:MM:SS}. */
  static Option<Double> time(String name, String help) {
    return new Option<>(
        name,
        "TIME",
        text ->
            Arrays.stream(
                    matching(text, "\\d{1,9}(:[0-5]?\\d){0,2}(\\.\\d+)?", "seconds or HH:MM:SS")
                        .split(":"))
                .mapToDouble(Double::parseDouble)
                .reduce(0, (sum, part) -> 60 * sum + part),
        help);
  }

  private static Path toPath(String text) {
    return Path.of(matching(text, "[^\\x00]+", "a path"));
  }

  static String matching(String text, String pattern, String expected) {
    if (!text.matches(pattern)) {
      throw new IllegalArgumentException(expected);
    }
    return text;
  }

  private static double inRange(double value, double least, double most, String expected) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(expected);
    }
    return value;
  }

  static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
