package cdetect.batch;

import static java.util.Objects.requireNonNull;

import cdetect.jobs.Outcome;
import cdetect.model.Coverage;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.model.Words;
import cdetect.report.IndexPage;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one job of many stands: its line in the index, and its {@code row.json}.
 *
 * @param problem why it failed, or what was wrong with its input
 * @param failure how it failed
 * @param fingerprint of everything that shaped its result
 * @param earlier in the index only: its results from earlier batches, the latest first
 */
public record Row(
    String name,
    String mode,
    Status status,
    @Nullable Verdict verdict,
    @Nullable Integer events,
    @Nullable Coverage coverage,
    @Nullable String problem,
    @Nullable Exit failure,
    @Nullable String warning,
    @Nullable String fingerprint,
    @Nullable Provenance provenance,
    @Nullable List<Earlier> earlier) {
  /** A row that is being worked on is still pending. */
  public enum Status {
    DONE,
    FAILED,
    PENDING
  }

  public Row {
    requireNonNull(status);
  }

  private Row(
      Entry entry, Status status, @Nullable Failure failure, @Nullable Provenance provenance) {
    this(
        entry.name(),
        Words.of(entry.mode()),
        status,
        null,
        null,
        null,
        failure == null ? null : failure.getMessage(),
        failure == null ? null : failure.exit(),
        null,
        null,
        provenance,
        null);
  }

  static Row pending(Entry entry) {
    return new Row(entry, Status.PENDING, null, null);
  }

  static Row scored(Entry entry) {
    return new Row(entry, Status.DONE, null, null);
  }

  static Row failed(Entry entry, Failure failure, @Nullable Provenance provenance) {
    return new Row(entry, Status.FAILED, failure, provenance);
  }

  static Row done(Entry entry, Report report, String fingerprint, Provenance provenance) {
    return new Row(
        entry.name(),
        Words.of(entry.mode()),
        Status.DONE,
        report.verdict(),
        report.events().size(),
        report.coverage(),
        joined(report.problems()),
        null,
        joined(report.warnings()),
        fingerprint,
        provenance,
        null);
  }

  private static @Nullable String joined(List<String> lines) {
    return lines.isEmpty() ? null : String.join("; ", lines);
  }

  /** As the index shows it. */
  Row listed(List<Earlier> results) {
    return new Row(
        name,
        mode,
        status,
        verdict,
        events,
        coverage,
        problem,
        failure,
        warning,
        fingerprint,
        null,
        results.isEmpty() ? null : results);
  }

  /**
   * A wrong setting in one row is bad input to the batch, and must not hide another row's change.
   */
  Exit exit(boolean failOnChange) {
    return verdict != null
        ? Outcome.exit(verdict, problem != null, failOnChange)
        : failure == null ? Exit.DONE : failure == Exit.USAGE ? Exit.INPUT : failure;
  }

  IndexPage.Line line(String details, int trouble) {
    return new IndexPage.Line(
        name,
        Words.of(verdict == null ? status : verdict),
        Stream.of(details, problem, warning)
            .filter(text -> text != null && !text.isEmpty())
            .collect(Collectors.joining("; ")),
        verdict != null,
        trouble,
        earlier == null ? List.of() : earlier.stream().map(Earlier::link).toList());
  }

  IndexPage.Line line() {
    return line(
        events == null || coverage == null
            ? ""
            : Words.count(events, "change") + "; inspected " + coverage.inWords(),
        0);
  }
}
