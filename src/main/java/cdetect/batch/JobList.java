package cdetect.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.jobs.Mode;
import cdetect.model.Failure;
import cdetect.settings.Options;
import cdetect.storage.Csv;
import cdetect.storage.Disk;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads a batch's CSV file, however a spreadsheet saved it. */
final class JobList {
  private static final List<String> COLUMNS = List.of("name", "ref", "target", "mode", "config");
  private static final Pattern UNFIT_NAME =
      Pattern.compile("(?s)|\\..*|.*[/\\\\\\p{Cntrl}].*|[A-Za-z]:.*");

  private final Path file;
  private final Set<String> names = new HashSet<>();

  private JobList(Path file) {
    this.file = file;
  }

  static List<Entry> read(Path file, Progress progress) {
    Csv csv = Csv.read(file, "name", "target");
    csv.checkColumns(file, COLUMNS, progress);
    if (csv.rows().isEmpty()) {
      throw Failure.input(file, "lists no jobs");
    }
    return csv.rows().stream().map(new JobList(file)::entry).toList();
  }

  private Entry entry(Csv.Row row) {
    String where = row.where();
    String name = row.get("name");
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
    String word = row.get("mode").toLowerCase(Locale.ROOT);
    if (!word.matches("|run|background")) {
      throw Failure.usage(where + "the mode '" + word + "' is neither run nor background");
    }
    Mode mode = word.equals("background") ? Mode.BACKGROUND : Mode.RUN;
    Function<String, String> path =
        column -> {
          if (row.get(column).isEmpty()) {
            throw Failure.usage(where + "'" + name + "' has no " + column);
          }
          return Disk.beside(file, row.get(column)).toString();
        };
    Options inputs =
        mode == Mode.RUN
            ? Options.NONE.with("ref", path.apply("ref")).with("target", path.apply("target"))
            : Options.NONE.with("input", path.apply("target"));
    return new Entry(
        name, mode, inputs, row.get("config").isEmpty() ? null : Path.of(path.apply("config")));
  }
}
