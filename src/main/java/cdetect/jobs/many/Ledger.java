package cdetect.jobs.many;

import cdetect.evaluation.Table;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.model.Words;
import cdetect.report.IndexPage;
import cdetect.report.ResultFolder;
import cdetect.report.Sheets;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import cdetect.storage.Lock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The output folder of many jobs. Each job's state is a file in its own sub-folder, and the index
 * is rebuilt from those under a lock, so several processes can share the folder.
 */
final class Ledger {
  private static final String LOCK = ".cdetect-lock";
  private static final String ROW = "row.json";

  record Index(int schemaVersion, List<Row> rows) {}

  private final Path folder;
  private final List<Entry> entries;

  Ledger(Path folder, List<Entry> entries) {
    this.folder = folder;
    this.entries = entries;
    claim(folder);
  }

  /** Makes the folder, unless that would put someone else's files at risk. */
  static void claim(Path folder) {
    ResultFolder.refuseFile(folder);
    Optional<Path> taken =
        Disk.list(folder).stream()
            .filter(file -> isReserved(file.getFileName().toString()))
            .findFirst();
    if (taken.isPresent() && !Files.exists(folder.resolve(LOCK))) {
      throw Failure.usage(
          "--out "
              + folder
              + " has a "
              + taken.get().getFileName()
              + " that is not cdetect's; choose another folder");
    }
    Lock.holding(Disk.createFolder(folder).resolve(LOCK), () -> {});
  }

  /** Whether a name is that of a file written beside the jobs' folders. */
  static boolean isReserved(String name) {
    return name.matches("(?i)(index|summary|tables)\\.(json|csv|md|html)(\\.partial)?");
  }

  Path folderOf(Entry entry) {
    return folder.resolve(entry.name());
  }

  Row row(Entry entry) {
    try {
      Row row = Json.read(folderOf(entry).resolve(ROW), Row.class);
      return row.status() == Row.Status.DONE
              && !Files.exists(folderOf(entry).resolve(ResultFolder.REPORT))
          ? Row.pending(entry)
          : row;
    } catch (Failure e) {
      return Row.pending(entry);
    }
  }

  void forget(Entry entry) {
    if (Files.exists(folderOf(entry).resolve(ROW))) {
      Disk.delete(folderOf(entry).resolve(ROW));
    }
  }

  void note(Entry entry, Row row) {
    Lock.holding(
        folder.resolve(LOCK),
        () -> Json.write(Disk.createFolder(folderOf(entry)).resolve(ROW), row));
  }

  void writeIndex() {
    Lock.holding(
        folder.resolve(LOCK),
        () -> {
          List<Row> rows = entries.stream().map(this::row).toList();
          Json.write(folder.resolve("index.json"), new Index(Report.SCHEMA_VERSION, rows));
          Disk.writeAtomically(folder.resolve("index.csv"), Sheets.csv(table(rows)));
          long urgent = rows.stream().filter(row -> row.verdict() != Verdict.CLEAR).count();
          IndexPage.write(
              folder,
              urgent == 0 ? "All clear" : urgent + " of " + rows.size() + " need attention",
              urgent == 0,
              rows.stream().map(Row::line).toList());
        });
  }

  static Table table(List<Row> rows) {
    return new Table(
        "",
        "",
        List.of(
            "name",
            "mode",
            "status",
            "verdict",
            "events",
            "targetCoverage",
            "referenceCoverage",
            "problem"),
        rows.stream()
            .map(row ->
                Stream.<@Nullable Object>of(
                        row.name(),
                        row.mode(),
                        row.status(),
                        row.verdict(),
                        row.events(),
                        row.coverage() == null ? null : row.coverage().target(),
                        row.coverage() == null ? null : row.coverage().reference(),
                        row.problem())
                    .<Object>map(cell ->
                        cell == null ? "" : cell instanceof Enum<?> word ? Words.of(word) : cell)
                    .toList())
            .toList());
  }
}
