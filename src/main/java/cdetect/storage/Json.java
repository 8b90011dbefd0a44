package cdetect.storage;

import cdetect.model.Failure;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** The one JSON dialect of every file that cdetect reads and writes. */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private Json() {}

  /** Reads a user's file; what is wrong with it is reported with its line. */
  public static <T> T read(Path file, Class<T> type) {
    try (InputStream in = Files.newInputStream(file)) {
      T value = MAPPER.readValue(in, type);
      if (value == null) {
        throw Failure.input(file, "holds only null");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw Failure.input(file, explain(e));
    } catch (IOException e) {
      throw Failure.input(file, e);
    }
  }

  /** Turns a parser's complaint into words without Java's class names. */
  public static String explain(JsonProcessingException failure) {
    String where =
        failure.getLocation() == null || failure.getLocation().getLineNr() < 1
            ? ""
            : "line " + failure.getLocation().getLineNr() + ": ";
    if (failure instanceof JsonMappingException mapping
        && !(failure.getCause() instanceof JsonProcessingException)) {
      String field =
          mapping.getPath().stream()
              .map(
                  step ->
                      step.getFieldName() == null
                          ? "[" + step.getIndex() + "]"
                          : "." + step.getFieldName())
              .collect(Collectors.joining());
      return where
          + (field.isEmpty() ? "not the expected content" : "a missing or wrong value at " + field);
    }
    return where
        + failure
            .getOriginalMessage()
            .replaceAll("(?s)\\s*(\\(start marker|\\(enable|: enable|: maybe).*", "");
  }

  public static String pretty(Object value) {
    return text(MAPPER.writerWithDefaultPrettyPrinter(), value);
  }

  public static String line(Object value) {
    return text(MAPPER.writer(), value);
  }

  public static void write(Path file, Object value) {
    Disk.writeAtomically(
        file,
        out -> {
          MAPPER
              .writerWithDefaultPrettyPrinter()
              .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
              .writeValue(out, value);
          out.write('\n');
        });
  }

  private static String text(ObjectWriter writer, Object value) {
    try {
      return writer.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
