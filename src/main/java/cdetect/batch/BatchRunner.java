package cdetect.batch;

import static java.util.Objects.requireNonNull;

import cdetect.api.ChangeDetector;
import cdetect.jobs.Job;
import cdetect.jobs.JobOptions;
import cdetect.jobs.Mode;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Words;
import cdetect.report.ResultFolder;
import cdetect.settings.Options;
import cdetect.storage.Checksums;
import cdetect.storage.Inputs;
import cdetect.video.Video;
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
final class BatchRunner {
  private final Options options;
  private final List<Entry> entries;
  private final Map<Entry, Job> jobs = new HashMap<>();
  private final Map<Entry, Row> rows = new HashMap<>();
  private final BatchIndex index;

  /** What a row's result will have been made from. */
  private record Origin(String fingerprint, Provenance provenance) {}

  /**
   * Refuses an option that no job has a use for.
   *
   * @param source the list or the dataset that the entries came from
   */
  BatchRunner(FolderOwner owner, Path source, Options options, List<Entry> entries) {
    this.options = options;
    this.entries = entries;
    Set<String> idle = new LinkedHashSet<>(Mode.allSettingsAmong(options.typed()));
    idle.remove("no-cache");
    for (Entry entry : entries) {
      Options own = entry.mode().settingsAmong(options);
      try {
        Job job = Job.of(entry.mode(), entry.options(options));
        jobs.put(entry, job);
        idle.removeIf(option -> own.has(option) && !job.idle().contains(option));
      } catch (Failure e) {
        rows.put(entry, Row.failed(entry, e, null));
        idle.removeIf(own::has);
      }
    }
    Options.refuse(idle);
    index = new BatchIndex(BatchOptions.out(options), entries, owner, inputs(source));
  }

  /** Those of every row, since one row's input may lie in another's folder. */
  private Inputs inputs(Path source) {
    return new Inputs(
        Stream.of(
                Stream.of(source),
                BatchOptions.config(options),
                entries.stream().flatMap(entry -> Stream.ofNullable(entry.config())),
                jobs.values().stream().flatMap(Job::inputPaths))
            .flatMap(Function.identity()));
  }

  /** Returns the rows of one shard, in order. */
  List<Row> run(Shard shard, Progress progress) {
    List<Entry> own =
        IntStream.range(0, entries.size()).filter(shard::has).mapToObj(entries::get).toList();
    try (ChangeDetector detector = options.bind(JobOptions.Execution.DEFAULTS).detector()) {
      entries.forEach(entry -> index.verify(entry, row -> isCurrent(entry, row)));
      // Checking may take long, and the last batch's verdicts must not stand meanwhile.
      index.writeIndex();
      Map<Entry, Origin> due = new LinkedHashMap<>();
      own.forEach(entry -> attempt(entry, progress, () -> check(entry, detector, progress, due)));
      index.writeIndex();
      // Rows of one reference go together, so that it is prepared once.
      Map<List<Path>, List<Entry>> byReference =
          due.keySet().stream()
              .collect(
                  Collectors.groupingBy(
                      entry -> entry.inputs().bind(JobOptions.Reference.DEFAULTS).ref(),
                      LinkedHashMap::new,
                      Collectors.toList()));
      List<Entry> queue = byReference.values().stream().flatMap(List::stream).toList();
      for (int i = 0; i < queue.size(); i++) {
        Entry entry = queue.get(i);
        progress.note("[" + (i + 1) + "/" + queue.size() + "] " + Words.printable(entry.name()));
        attempt(
            entry, progress, () -> work(entry, detector, progress, requireNonNull(due.get(entry))));
        index.updateIndex();
      }
      index.writeIndex();
    }
    return own.stream().map(entry -> index.listed(requireNonNull(rows.get(entry)))).toList();
  }

  private boolean isCurrent(Entry entry, Row row) {
    Job job = jobs.get(entry);
    if (job == null) {
      return row.status() == Row.Status.FAILED;
    }
    Provenance provenance = row.provenance();
    return provenance != null && provenance.holds(job, index.folderOf(entry));
  }

  private void check(
      Entry entry, ChangeDetector detector, Progress progress, Map<Entry, Origin> due) {
    Job job = jobs.get(entry);
    if (job == null) {
      index.forget(entry);
      index.note(entry, requireNonNull(rows.get(entry)));
      return;
    }
    Provenance provenance = Provenance.of(job);
    String fingerprint = job.fingerprint(detector, progress);
    Row earlier = index.row(entry);
    if (fingerprint.equals(earlier.fingerprint())
        && !options.bind(JobOptions.Output.DEFAULTS).overwrite()) {
      rows.put(entry, earlier);
    } else {
      index.forget(entry);
      due.put(entry, new Origin(fingerprint, provenance));
    }
  }

  private void work(Entry entry, ChangeDetector detector, Progress progress, Origin origin) {
    try (ResultFolder folder = index.open(entry)) {
      Report report = withPrevious(entry).run(detector, folder, progress).report();
      report.warnings().forEach(warning -> progress.note("warning: " + warning));
      Row row =
          Row.done(
              entry, report, origin.fingerprint(), origin.provenance().withResultIn(folder.path()));
      index.note(entry, row);
      rows.put(entry, row);
    }
  }

  /** The earlier result is no part of the row's fingerprint, since finishing the row moves it. */
  private Job withPrevious(Entry entry) {
    Options own = entry.options(options);
    Path target = own.bind(JobOptions.Target.DEFAULTS).target();
    return Optional.ofNullable(own.has("previous") ? null : target)
        .flatMap(video -> index.previous(entry, Checksums.remembered(Video.filesOf(video))))
        .map(previous -> Job.of(entry.mode(), own.with("previous", previous)))
        .orElse(requireNonNull(jobs.get(entry)));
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
        index.forget(entry);
        index.note(entry, row);
      } catch (Failure e) {
        progress.note("warning: " + e.getMessage());
      }
    }
  }
}
