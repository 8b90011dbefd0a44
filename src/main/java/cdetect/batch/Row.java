package cdetect.batch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import cdetect.jobs.JobOptions;
import cdetect.model.Coverage;
import cdetect.model.Event;
import cdetect.model.Exit;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.model.Words;
import cdetect.report.IndexPage;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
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
    @Nullable Review review,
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

  /**
   * What a reviewer needs to know of a result.
   *
   * @param date when it was recorded, or else finished
   * @param first when and where its first new event is, if that is known
   */
  public record Review(
      int newEvents,
      Verdict verdictOnNew,
      boolean lowCoverage,
      String findings,
      OffsetDateTime date,
      @Nullable String first) {}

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
        new Review(
            report.count(Event.Status.NEW),
            report.verdictOnNew(),
            report.lacksCoverage(),
            report.findings(),
            requireNonNullElse(
                report.target().recordedAt(),
                OffsetDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS)),
            report.events().stream()
                .filter(event -> event.status() == Event.Status.NEW)
                .findFirst()
                .map(Event::context)
                .orElse(null)),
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
        review,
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
  Exit exit(JobOptions.Output output) {
    return verdict != null
        ? output.exit(verdict, review == null ? verdict : review.verdictOnNew(), problem != null)
        : failure == null ? Exit.DONE : failure == Exit.USAGE ? Exit.INPUT : failure;
  }

  IndexPage.Line line(String details, int trouble) {
    return new IndexPage.Line(
        name,
        Words.of(verdict == null ? status : verdict),
        Stream.of(details, problem, warning)
            .filter(text -> text != null && !text.isEmpty())
            .collect(Collectors.joining("; ")),
        review == null ? "" : Words.date(review.date()),
        review != null && review.lowCoverage(),
        verdict != null,
        trouble,
        earlier == null ? List.of() : earlier.stream().map(Earlier::link).toList());
  }

  IndexPage.Line line() {
    return line(
        review == null || coverage == null
            ? ""
            : review.findings()
                + (review.first() == null ? "" : ", first " + review.first())
                + "; inspected "
                + coverage.inWords(),
        urgency());
  }

  /** New changes come first, then failures, then what was not inspected, and then known changes. */
  private int urgency() {
    if (review == null) {
      return status == Status.FAILED ? 3 : 2;
    }
    return review.newEvents() > 0
        ? 4
        : review.verdictOnNew() == Verdict.INCOMPLETE ? 2 : verdict == Verdict.CHANGED ? 1 : 0;
  }
}
