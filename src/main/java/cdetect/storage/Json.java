package cdetect.storage;

import cdetect.model.Failure;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;

/** The one JSON dialect of every file that cdetect reads and writes. */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
          .changeDefaultPropertyInclusion(_ ->
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          // A number or flag that a file leaves out is zero or false.
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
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
    } catch (JacksonIOException e) {
      throw Failure.input(file, checked(e));
    } catch (JacksonException e) {
      throw Failure.input(file, explain(e));
    } catch (IOException e) {
      throw Failure.input(file, e);
    }
  }

  /** Turns a parser's complaint into words without Java's class names. */
  public static String explain(JacksonException failure) {
    String where =
        failure.getLocation() == null || failure.getLocation().getLineNr() < 1
            ? ""
            : "line " + failure.getLocation().getLineNr() + ": ";
    if (failure instanceof DatabindException mapping
        && !(failure.getCause() instanceof JacksonException)) {
      String field =
          mapping.getPath().stream()
              .map(step ->
                  step.getPropertyName() == null
                      ? "[" + step.getIndex() + "]"
                      : "." + step.getPropertyName())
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
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
  }

  public static String line(Object value) {
    return MAPPER.writeValueAsString(value);
  }

  public static void write(Path file, Object value) {
    Disk.writeAtomically(
        file,
        out -> {
          write(
              MAPPER.writerWithDefaultPrettyPrinter().without(StreamWriteFeature.AUTO_CLOSE_TARGET),
              out,
              value);
          out.write('\n');
        });
  }

  /** Writes one line, and closes the stream. */
  public static void encode(OutputStream out, Object value) throws IOException {
    write(MAPPER.writer(), out, value);
  }

  /** Reads what {@link #encode} wrote. Damaged content is an {@link IOException} too. */
  public static <T> T decode(InputStream in, Class<T> type) throws IOException {
    try {
      return MAPPER.readValue(in, type);
    } catch (JacksonException e) {
      throw checked(e);
    }
  }

  private static void write(ObjectWriter writer, OutputStream out, Object value)
      throws IOException {
    try {
      writer.writeValue(out, value);
    } catch (JacksonException e) {
      throw checked(e);
    }
  }

  /** Jackson's exceptions are unchecked, so a full disk would pass those who handle it. */
  private static IOException checked(JacksonException failure) {
    return failure.getCause() instanceof IOException cause ? cause : new IOException(failure);
  }
}
