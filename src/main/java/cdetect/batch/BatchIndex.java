package cdetect.batch;

import cdetect.evaluation.Table;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.report.EventTable;
import cdetect.report.IndexPage;
import cdetect.report.ResultFolder;
import cdetect.report.Sheets;
import cdetect.storage.Checksums;
import cdetect.storage.Disk;
import cdetect.storage.Inputs;
import cdetect.storage.Json;
import cdetect.storage.Lock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The output folder of many jobs. Each job's state is a file in its own sub-folder, and the index
 * is rebuilt from those under a lock, so several processes can share the folder.
 */
final class BatchIndex {
  static final String LOCK = ".cdetect-lock";
  static final String INDEX = "index.json";
  private static final String ROW = "row.json";

  /** Writing the index reads every row, so a long list's is written after each 1% of them. */
  private static final int MOST_REWRITES = 100;

  private static final Duration LONGEST_LAG = Duration.ofMinutes(1);

  record Index(int schemaVersion, List<Row> rows) {}

  private final Path folder;
  private final List<Entry> entries;
  private final FolderOwner owner;
  private final Inputs inputs;
  private final Archive archive;

  /** The versions of states that are out of date, each until its own shard writes another. */
  private final Map<Entry, String> stale = new HashMap<>();

  private int unlisted;
  private long indexedAt = System.nanoTime();

  BatchIndex(Path folder, List<Entry> entries, FolderOwner owner, Inputs inputs) {
    this.folder = folder;
    this.entries = entries;
    this.owner = owner;
    this.inputs = inputs;
    archive = new Archive(folder);
    owner.claim(folder, inputs);
  }

  /** Whether a name is that of a file written beside the jobs' folders. */
  static boolean isReserved(String name) {
    return name.matches(
        "(?i)((index|summary|tables)\\.(json|csv|md|html)|events\\.csv)(\\.partial)?");
  }

  Path folderOf(Entry entry) {
    return folder.resolve(entry.name());
  }

  /** Takes a row's folder. A batch keeps the result that is replaced there. */
  ResultFolder open(Entry entry) {
    ResultFolder result = ResultFolder.at(folderOf(entry), true, inputs);
    result.listedIn(folder.resolve(IndexPage.FILE));
    if (owner == FolderOwner.BATCH) {
      result.beforeReplacing(() -> archive.keep(entry.name(), result.workPath()));
    }
    return result;
  }

  /** In a batch, the row's latest result for another recording than this. */
  Optional<Path> previous(Entry entry, String targetSha256) {
    return archive.of(entry.name(), false).stream()
        .filter(
            earlier -> owner == FolderOwner.BATCH && !earlier.targetSha256().equals(targetSha256))
        .findFirst()
        .map(earlier -> folder.resolve(earlier.folder()));
  }

  Row row(Entry entry) {
    Row row = stored(entry);
    return version(entry).equals(stale.get(entry))
            || (row.status() == Row.Status.DONE
                && !Files.exists(folderOf(entry).resolve(ResultFolder.REPORT)))
        ? Row.pending(entry)
        : row;
  }

  private String version(Entry entry) {
    return Checksums.ofMetadata(List.of(folderOf(entry).resolve(ROW)));
  }

  private Row stored(Entry entry) {
    try {
      return Json.read(folderOf(entry).resolve(ROW), Row.class);
    } catch (Failure e) {
      return Row.pending(entry);
    }
  }

  /**
   * Counts a row as pending if it fails the test. It may be another shard's, so it is only read.
   */
  void verify(Entry entry, Predicate<Row> isCurrent) {
    String version = version(entry);
    Row row = stored(entry);
    if (row.status() != Row.Status.PENDING && !isCurrent.test(row)) {
      stale.put(entry, version);
    }
  }

  /** Makes a row pending for every process. */
  void forget(Entry entry) {
    if (stored(entry).status() == Row.Status.DONE) {
      ResultFolder.allowReplacing(folderOf(entry));
    }
    if (Files.exists(folderOf(entry).resolve(ROW))) {
      Disk.delete(folderOf(entry).resolve(ROW));
    }
  }

  void note(Entry entry, Row row) {
    stale.remove(entry);
    Lock.holding(
        folder.resolve(LOCK),
        () -> Json.write(Disk.createFolder(folderOf(entry)).resolve(ROW), row));
  }

  /** Call after each row. */
  void updateIndex() {
    unlisted++;
    if (unlisted * MOST_REWRITES >= entries.size()
        || System.nanoTime() - indexedAt >= LONGEST_LAG.toNanos()) {
      writeIndex();
    }
  }

  /** Adds the row's earlier results. */
  Row listed(Row row) {
    return row.listed(
        owner == FolderOwner.BATCH
            ? archive.of(row.name(), row.status() == Row.Status.DONE)
            : List.of());
  }

  void writeIndex() {
    unlisted = 0;
    indexedAt = System.nanoTime();
    Lock.holding(
        folder.resolve(LOCK),
        () -> {
          List<Row> rows = entries.stream().map(this::row).map(this::listed).toList();
          Json.write(folder.resolve(INDEX), new Index(Report.SCHEMA_VERSION, rows));
          Disk.writeAtomically(folder.resolve("index.csv"), Sheets.csv(table(rows)));
          if (owner == FolderOwner.BATCH) {
            List<String> done =
                rows.stream()
                    .filter(row -> row.status() == Row.Status.DONE)
                    .map(Row::name)
                    .toList();
            Disk.writeAtomically(
                folder.resolve(ResultFolder.EVENTS), Sheets.csv(EventTable.joined(folder, done)));
          }
          long urgent = rows.stream().filter(row -> row.verdict() != Verdict.CLEAR).count();
          IndexPage.write(
              folder.resolve(IndexPage.FILE),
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
            "problem",
            "newEvents",
            "date"),
        rows.stream()
            .map(row ->
                Table.row(
                    row.name(),
                    row.mode(),
                    row.status(),
                    row.verdict(),
                    row.events(),
                    row.coverage() == null ? null : row.coverage().target(),
                    row.coverage() == null ? null : row.coverage().reference(),
                    row.problem(),
                    row.review() == null ? null : row.review().newEvents(),
                    row.review() == null ? null : row.review().date()))
            .toList());
  }
}
