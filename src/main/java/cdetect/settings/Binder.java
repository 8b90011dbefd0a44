package cdetect.settings;

import static java.util.Objects.requireNonNullElse;

import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.storage.Json;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.module.SimpleModule;

/** Turns options by name into records with Jackson, and records back into options by name. */
public final class Binder {
  /** A class of its own, so that --help does not wait for Jackson. */
  private static final class Converter {
    static final ObjectMapper MAPPER =
        Json.MAPPER
            .rebuild()
            .addModule(
                new SimpleModule()
                    .addDeserializer(Duration.class, fromText(Times::parse))
                    .addDeserializer(Path.class, fromText(Path::of)))
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .build();
  }

  private Binder() {}

  private static <T> ValueDeserializer<T> fromText(Function<String, T> parser) {
    return new ValueDeserializer<>() {
      @Override
      public T deserialize(JsonParser in, DeserializationContext context) {
        return parser.apply(in.getString());
      }
    };
  }

  /** Returns a copy of a record with those of the values that it has options for. */
  public static <T extends Record> T bind(T defaults, Map<String, List<String>> given) {
    try {
      List<@Nullable Object> values = new ArrayList<>();
      RecordComponent[] parts = defaults.getClass().getRecordComponents();
      for (RecordComponent part : parts) {
        Object value = part.getAccessor().invoke(defaults);
        List<String> texts = given.get(Option.nameOf(part));
        values.add(
            Option.isGroup(part)
                ? bind((Record) value, given)
                : texts == null ? value : convert(new Option(Option.nameOf(part), part), texts));
      }
      @SuppressWarnings("unchecked") // The class is that of the defaults.
      T bound =
          (T)
              defaults
                  .getClass()
                  .getConstructor(
                      Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
                  .newInstance(values.toArray());
      return bound;
    } catch (ReflectiveOperationException e) {
      throw Failure.of(requireNonNullElse(e.getCause(), e));
    }
  }

  /** Returns a copy of a record with one option set. */
  public static <T extends Record> T with(T options, String name, Object... values) {
    if (values.length == 0
        || Option.of(options.getClass()).stream().noneMatch(option -> option.name().equals(name))) {
      throw Failure.usage("'" + name + "' is not an option here, or has no value");
    }
    return bind(
        options,
        Map.of(name, Arrays.stream(values).map(value -> plain(value).toString()).toList()));
  }

  private static Object convert(Option option, List<String> texts) {
    List<Object> values = texts.stream().map(text -> convert(option, text)).toList();
    return option.isRepeated() ? values : values.getLast();
  }

  private static Object convert(Option option, String text) {
    try {
      Object value = text.isBlank() ? null : Converter.MAPPER.convertValue(text, option.type());
      // Jackson reads the word null as no value.
      if (value != null && !(text.equals("null") && option.type().isPrimitive())) {
        return value;
      }
    } catch (IllegalArgumentException | JacksonException e) {
      if (e.getCause() instanceof Failure explained) {
        throw explained;
      }
    }
    throw Failure.usage(option + " '" + text + "': expected " + option.expected());
  }

  /** The options that are set, as a report records them. */
  public static Map<String, Object> values(Record options) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (RecordComponent part : options.getClass().getRecordComponents()) {
      try {
        Object value = part.getAccessor().invoke(options);
        if (Option.isGroup(part)) {
          values.putAll(values((Record) value));
        } else if (value != null && !Boolean.FALSE.equals(value)) {
          values.put(Option.nameOf(part), plain(value));
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(part.toString(), e);
      }
    }
    return values;
  }

  private static Object plain(Object value) {
    return switch (value) {
      case Enum<?> word -> Words.of(word);
      case Path path -> path.toAbsolutePath().normalize().toString();
      case Duration time -> Times.seconds(time);
      case List<?> list -> list.stream().map(Binder::plain).toList();
      case Number _, Boolean _ -> value;
      default -> value.toString();
    };
  }
}
