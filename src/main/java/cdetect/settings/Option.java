package cdetect.settings;

import cdetect.model.Words;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One {@link Setting}, as the command line, a configuration file and a report all name it. */
public record Option(String name, RecordComponent component) {
  /** The options of a record and of the records in it, in order. */
  public static List<Option> of(Class<?> type) {
    return Arrays.stream(type.getRecordComponents())
        .flatMap(part ->
            isGroup(part) ? of(part.getType()).stream() : Stream.of(new Option(nameOf(part), part)))
        .toList();
  }

  static boolean isGroup(RecordComponent part) {
    return !part.isAnnotationPresent(Setting.class);
  }

  static String nameOf(RecordComponent part) {
    return part.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }

  public String help() {
    return component.getAnnotation(Setting.class).value();
  }

  public boolean isFlag() {
    return component.getType() == boolean.class;
  }

  public boolean isRepeated() {
    return component.getType() == List.class;
  }

  /** The type of one value. */
  Class<?> type() {
    return component.getGenericType() instanceof ParameterizedType list
        ? (Class<?>) list.getActualTypeArguments()[0]
        : component.getType();
  }

  /** The words that it may be; none unless it is an enum. */
  public List<String> choices() {
    return Stream.ofNullable(type().getEnumConstants())
        .flatMap(Arrays::stream)
        .map(constant -> Words.of((Enum<?>) constant))
        .toList();
  }

  public String label() {
    String label = component.getAnnotation(Setting.class).label();
    return !label.isEmpty()
        ? label
        : type().isEnum() ? String.join("|", choices()) : type() == Duration.class ? "TIME" : "N";
  }

  /** What a value must look like. */
  String expected() {
    return switch (type().getSimpleName()) {
      case "boolean" -> "true or false";
      case "int", "Integer" -> "a whole number";
      case "double", "Double" -> "a number, with a decimal point";
      case "Duration" -> "seconds or HH:MM:SS";
      case "Path" -> "a path";
      default -> type().isEnum() ? "one of " + String.join(", ", choices()) : label();
    };
  }

  @Override
  public String toString() {
    return "--" + name;
  }
}
