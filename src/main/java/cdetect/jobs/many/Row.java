package cdetect.jobs.many;

import static java.util.Objects.requireNonNull;

import cdetect.jobs.Outcome;
import cdetect.model.Coverage;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.model.Words;
import cdetect.report.IndexPage;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one job of many stands: its line in the index, and its {@code row.json}.
 *
 * @param problem why it failed, or what was wrong with its input
 * @param failure how it failed
 * @param fingerprint of everything that shaped its result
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
    @Nullable String fingerprint) {
  /** A row that is being worked on is still pending. */
  public enum Status {
    DONE,
    FAILED,
    PENDING
  }

  public Row {
    requireNonNull(status);
  }

  static Row pending(Entry entry) {
    return new Row(
        entry.name(), Words.of(entry.mode()), Status.PENDING, null, null, null, null, null, null);
  }

  static Row scored(Entry entry) {
    return new Row(
        entry.name(), Words.of(entry.mode()), Status.DONE, null, null, null, null, null, null);
  }

  static Row failed(Entry entry, Failure failure) {
    return new Row(
        entry.name(),
        Words.of(entry.mode()),
        Status.FAILED,
        null,
        null,
        null,
        failure.getMessage(),
        failure.exit(),
        null);
  }

  static Row done(Entry entry, Report report, String fingerprint) {
    return new Row(
        entry.name(),
        Words.of(entry.mode()),
        Status.DONE,
        report.verdict(),
        report.events().size(),
        report.coverage(),
        report.problems().isEmpty() ? null : String.join("; ", report.problems()),
        null,
        fingerprint);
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
        Stream.of(details, problem)
            .filter(text -> text != null && !text.isEmpty())
            .collect(Collectors.joining("; ")),
        verdict != null,
        trouble);
  }

  IndexPage.Line line() {
    return line(
        events == null || coverage == null
            ? ""
            : Words.count(events, "change") + "; inspected " + coverage.inWords(),
        0);
  }
}
