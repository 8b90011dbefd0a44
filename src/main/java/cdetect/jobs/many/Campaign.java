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
import cdetect.storage.Inputs;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  /** What a row's result will have been made from. */
  private record Origin(String fingerprint, Provenance provenance) {}

  /**
   * Refuses an option that no job has a use for.
   *
   * @param source the list or the dataset that the entries came from
   */
  Campaign(Owner owner, Path source, Options options, List<Entry> entries) {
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
        rows.put(entry, Row.failed(entry, e, null));
        idle.removeAll(Catalog.settingsOf(entry.mode()));
      }
    }
    Job.refuse(idle);
    ledger = new Ledger(options.require(Catalog.OUT), entries, owner, inputs(source));
  }

  /** Those of every row, since one row's input may lie in another's folder. */
  private Inputs inputs(Path source) {
    return new Inputs(
        Stream.of(
                Stream.of(source),
                options.all(Catalog.CONFIG).stream(),
                entries.stream().flatMap(entry -> entry.config().stream()),
                jobs.values().stream().flatMap(Job::inputPaths))
            .flatMap(Function.identity()));
  }

  /** Returns the rows of one shard, in order. */
  List<Row> run(Shard shard, Progress progress) {
    List<Entry> own =
        IntStream.range(0, entries.size()).filter(shard::has).mapToObj(entries::get).toList();
    try (Session session = new Session(options, progress)) {
      entries.forEach(entry -> ledger.verify(entry, row -> isCurrent(entry, row, session)));
      // Checking may take long, and the last batch's verdicts must not stand meanwhile.
      ledger.writeIndex();
      Map<Entry, Origin> due = new LinkedHashMap<>();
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
        ledger.updateIndex();
      }
      ledger.writeIndex();
    }
    return own.stream().map(entry -> ledger.listed(requireNonNull(rows.get(entry)))).toList();
  }

  private boolean isCurrent(Entry entry, Row row, Session session) {
    Job job = jobs.get(entry);
    if (job == null) {
      return row.status() == Row.Status.FAILED;
    }
    Provenance provenance = row.provenance();
    return provenance != null && provenance.holds(job, session, ledger.folderOf(entry));
  }

  private void check(Entry entry, Session session, Map<Entry, Origin> due) {
    Job job = jobs.get(entry);
    if (job == null) {
      ledger.forget(entry);
      ledger.note(entry, requireNonNull(rows.get(entry)));
      return;
    }
    Provenance provenance = Provenance.of(job, session);
    String fingerprint = job.fingerprint(session);
    Row earlier = ledger.row(entry);
    if (fingerprint.equals(earlier.fingerprint()) && !options.isSet(Catalog.OVERWRITE)) {
      rows.put(entry, earlier);
    } else {
      ledger.forget(entry);
      due.put(entry, new Origin(fingerprint, provenance));
    }
  }

  private void work(Entry entry, Session session, Origin origin) {
    try (ResultFolder folder = ledger.open(entry)) {
      Report report = requireNonNull(jobs.get(entry)).run(session, folder).report();
      report.warnings().forEach(warning -> session.progress().note("warning: " + warning));
      Row row =
          Row.done(
              entry, report, origin.fingerprint(), origin.provenance().withResultIn(folder.path()));
      ledger.note(entry, row);
      rows.put(entry, row);
    }
  }

  private void attempt(Entry entry, Progress progress, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | OutOfMemoryError thrown) {
      Job job = jobs.get(entry);
      Row row =
          Row.failed(entry, Failure.of(thrown), job == null ? null : Provenance.ofFailure(job));
      rows.put(entry, row);
      try {
        ledger.forget(entry);
        ledger.note(entry, row);
      } catch (Failure e) {
        progress.note("warning: " + e.getMessage());
      }
    }
  }
}
