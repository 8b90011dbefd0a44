package cdetect.batch;

import static java.util.Objects.requireNonNull;

import cdetect.model.Verdict;
import cdetect.model.Words;
import cdetect.report.IndexPage;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;

/**
 * A row's result from an earlier batch.
 *
 * @param folder relative to the output folder, with forward slashes
 * @param finished when its report was written
 * @param targetSha256 tells its recording from the row's others
 */
public record Earlier(
    String folder, OffsetDateTime finished, Verdict verdict, int events, String targetSha256) {
  public Earlier {
    requireNonNull(finished);
    requireNonNull(verdict);
  }

  Earlier in(String otherFolder) {
    return new Earlier(otherFolder, finished, verdict, events, targetSha256);
  }

  IndexPage.Link link() {
    return new IndexPage.Link(
        folder,
        finished.format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm")),
        Words.of(verdict));
  }
}
