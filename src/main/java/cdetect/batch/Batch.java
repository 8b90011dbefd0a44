package cdetect.batch;

import cdetect.evaluation.Table;
import cdetect.model.Report;
import cdetect.report.IndexPage;
import cdetect.settings.Options;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.List;

/** The {@code batch} command. */
public final class Batch {
  private Batch() {}

  public static BatchSummary run(Path list, Options options, Progress progress) {
    List<Row> rows =
        new BatchRunner(FolderOwner.BATCH, list, options, JobList.read(list, progress))
            .run(options.bind(BatchOptions.Rows.DEFAULTS).shard(), progress);
    Table table = BatchIndex.table(rows);
    return BatchSummary.of(
        rows,
        options,
        List.of(table),
        new BatchIndex.Index(Report.SCHEMA_VERSION, rows),
        IndexPage.FILE);
  }
}
