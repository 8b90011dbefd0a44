package cdetect.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.jobs.Mode;
import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.settings.Options;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import cdetect.storage.Text;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MappingIterator;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** Reads a batch's CSV file, however a spreadsheet saved it. */
final class JobList {
  private static final long MAX_BYTES = 16 << 20;
  private static final List<String> COLUMNS = List.of("name", "ref", "target", "mode", "config");
  private static final Pattern HEADER =
      Pattern.compile(
          "(?imU)^(?=.*(?:^|[,;\\t|])[\\h\"]*name[\\h\"]*(?:[,;\\t|]|$))(?=.*target).*?([,;\\t|])");
  private static final Pattern UNFIT_NAME =
      Pattern.compile("(?s)|\\..*|.*[/\\\\\\p{Cntrl}].*|[A-Za-z]:.*");

  private final Path file;
  private final Set<String> names = new HashSet<>();
  private List<String> header = List.of();

  private JobList(Path file) {
    this.file = file;
  }

  static List<Entry> read(Path file, Progress progress) {
    if (file.toFile().length() > MAX_BYTES) {
      throw Failure.input(file, "is over the limit of 16 MB for a list of jobs");
    }
    return new JobList(file).entries(Text.read(file), progress);
  }

  private List<Entry> entries(String text, Progress progress) {
    Matcher start = HEADER.matcher(text);
    if (!start.find()) {
      throw Failure.input(file, "has no header line with the columns name, ref and target");
    }
    long linesAbove = text.substring(0, start.start()).lines().count();
    List<Entry> entries = new ArrayList<>();
    try (MappingIterator<List<String>> rows =
        new CsvMapper()
            .readerForListOf(String.class)
            .with(CsvReadFeature.WRAP_AS_ARRAY)
            .with(CsvReadFeature.TRIM_SPACES)
            .with(CsvSchema.emptySchema().withColumnSeparator(start.group(1).charAt(0)))
            .readValues(text.substring(start.start()))) {
      readHeader(rows.nextValue(), progress);
      for (long line = linesAbove + 2; rows.hasNextValue(); line++) {
        List<String> cells = rows.nextValue().stream().map(JobList::trimmed).toList();
        if (!String.join("", cells).isEmpty()
            && !cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList().equals(header)) {
          entries.add(entry(cells, file + ": row " + line + ": "));
        }
      }
    } catch (JacksonException e) {
      throw Failure.input(file, Json.explain(e));
    }
    if (entries.isEmpty()) {
      throw Failure.input(file, "lists no jobs");
    }
    return entries;
  }

  private static String trimmed(String cell) {
    return cell.replaceAll("^[\\h\\v\\uFEFF\\u200B]+|[\\h\\v\\u200B]+$", "");
  }

  private void readHeader(List<String> cells, Progress progress) {
    header = cells.stream().map(cell -> trimmed(cell).toLowerCase(Locale.ROOT)).toList();
    for (String column : header) {
      if (COLUMNS.contains(column) && Collections.frequency(header, column) > 1) {
        throw Failure.input(file, "has two columns called " + column);
      }
      if (!COLUMNS.contains(column) && !column.isEmpty()) {
        progress.note(
            "warning: " + file + ": the column '" + Words.printable(column) + "' is not used");
      }
    }
    if (!header.contains("target")) {
      throw Failure.input(file, "has no column called target");
    }
  }

  private Entry entry(List<String> cells, String where) {
    UnaryOperator<String> cell =
        column ->
            header.contains(column) && header.indexOf(column) < cells.size()
                ? cells.get(header.indexOf(column))
                : "";
    if (cells.stream().skip(header.size()).anyMatch(extra -> !extra.isEmpty())) {
      throw Failure.usage(
          where
              + "more cells than the header has; put quotes around a cell that holds the separator");
    }
    String name = cell.apply("name");
    if (UNFIT_NAME.matcher(name).matches()
        || BatchIndex.isReserved(name)
        || name.getBytes(UTF_8).length > 255) {
      throw Failure.usage(
          where + "'" + name + "' cannot be the name of a folder in the output folder");
    }
    // Some file systems take names that differ only in case, or in how an accent is spelt, for the
    // same.
    if (!names.add(Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT))) {
      throw Failure.usage(where + "the name '" + name + "' is repeated");
    }
    String word = cell.apply("mode").toLowerCase(Locale.ROOT);
    if (!word.matches("|run|background")) {
      throw Failure.usage(where + "the mode '" + word + "' is neither run nor background");
    }
    Mode mode = word.equals("background") ? Mode.BACKGROUND : Mode.RUN;
    Function<String, String> path =
        column -> {
          if (cell.apply(column).isEmpty()) {
            throw Failure.usage(where + "'" + name + "' has no " + column);
          }
          return Disk.beside(file, cell.apply(column)).toString();
        };
    Options inputs =
        mode == Mode.RUN
            ? Options.NONE.with("ref", path.apply("ref")).with("target", path.apply("target"))
            : Options.NONE.with("input", path.apply("target"));
    return new Entry(
        name, mode, inputs, cell.apply("config").isEmpty() ? null : Path.of(path.apply("config")));
  }
}
