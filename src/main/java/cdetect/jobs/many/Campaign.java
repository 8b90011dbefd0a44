package cdetect.jobs.many;

import static java.util.Objects.requireNonNull;

import cdetect.jobs.Job;
import cdetect.jobs.Session;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Option;
import cdetect.jobs.settings.Options;
import cdetect.jobs.settings.Shard;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.report.ResultFolder;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs those of many jobs whose results are missing or out of date. One that fails does not stop
 * the others.
 */
final class Campaign {
  private final Options options;
  private final List<Entry> entries;
  private final Map<Entry, Job> jobs = new HashMap<>();
  private final Map<Entry, Row> rows = new HashMap<>();
  private final Ledger ledger;

  /** Refuses an option that no job has a use for. */
  Campaign(Options options, List<Entry> entries) {
    this.options = options;
    this.entries = entries;
    Set<Option<?>> idle = new LinkedHashSet<>(options.typed().given());
    idle.removeIf(option -> !Catalog.isSetting(option));
    for (Entry entry : entries) {
      try {
        Job job = entry.job(options);
        jobs.put(entry, job);
        idle.removeIf(option ->
            options.forMode(entry.mode()).given().contains(option)
                && !job.unread().contains(option));
      } catch (Failure e) {

        rows.put(entry, Row.failed(entry, e));
        idle.removeAll(Catalog.settingsOf(entry.mode()));
      }
    }
    Job.refuse(idle);
    ledger = new Ledger(options.require(Catalog.OUT), entries);
  }

  /** Returns the rows of one shard, in order. */
  List<Row> run(Shard shard, Progress progress) {
    List<Entry> own =
        IntStream.range(0, entries.size()).filter(shard::has).mapToObj(entries::get).toList();
    try (Session session = new Session(options, progress)) {
      Map<Entry, String> due = new LinkedHashMap<>();
      own.forEach(entry -> attempt(entry, progress, () -> check(entry, session, due)));
      ledger.writeIndex();
      // Rows of one reference go together, so that it is prepared once.
      Map<Optional<Path>, List<Entry>> byReference =
          due.keySet().stream()
              .collect(
                  Collectors.groupingBy(
                      entry -> entry.inputs().find(Catalog.REF),
                      LinkedHashMap::new,
                      Collectors.toList()));
      List<Entry> queue = byReference.values().stream().flatMap(List::stream).toList();
      for (int i = 0; i < queue.size(); i++) {
        Entry entry = queue.get(i);
        progress.note("[" + (i + 1) + "/" + queue.size() + "] " + Words.printable(entry.name()));
        attempt(entry, progress, () -> work(entry, session, requireNonNull(due.get(entry))));
        ledger.writeIndex();
      }
    }
    return own.stream().map(entry -> requireNonNull(rows.get(entry))).toList();
  }

  private void check(Entry entry, Session session, Map<Entry, String> due) {
    Job job = jobs.get(entry);
    if (job == null) {
      ledger.note(entry, requireNonNull(rows.get(entry)));
      return;
    }
    String fingerprint = job.fingerprint(session);
    Row earlier = ledger.row(entry);
    if (fingerprint.equals(earlier.fingerprint()) && !options.isSet(Catalog.OVERWRITE)) {
      rows.put(entry, earlier);
    } else {
      ledger.forget(entry);
      due.put(entry, fingerprint);
    }
  }

  private void work(Entry entry, Session session, String fingerprint) {
    try (ResultFolder folder = ResultFolder.at(ledger.folderOf(entry), true)) {
      Report report = requireNonNull(jobs.get(entry)).run(session, folder).report();
      report.warnings().forEach(warning -> session.progress().note("warning: " + warning));
      Row row = Row.done(entry, report, fingerprint);
      ledger.note(entry, row);
      rows.put(entry, row);
    }
  }

  private void attempt(Entry entry, Progress progress, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | OutOfMemoryError thrown) {
      Row row = Row.failed(entry, Failure.of(thrown));
      rows.put(entry, row);
      try {
        ledger.note(entry, row);
      } catch (Failure e) {
        progress.note("warning: " + e.getMessage());
      }
    }
  }
}
