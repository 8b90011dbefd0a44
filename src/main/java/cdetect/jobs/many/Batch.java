package cdetect.jobs.many;

import cdetect.evaluation.Table;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Options;
import cdetect.jobs.settings.Shard;
import cdetect.model.Report;
import cdetect.report.IndexPage;
import cdetect.work.Progress;
import java.nio.file.Path;
import java.util.List;

/** The {@code batch} command. */
public final class Batch {
  private Batch() {}

  public static Tally run(Path list, Options options, Progress progress) {
    List<Row> rows =
        new Campaign(Owner.BATCH, list, options, JobList.read(list, progress))
            .run(options.find(Catalog.SHARD).orElse(Shard.ALL), progress);
    Table table = Ledger.table(rows);
    return Tally.of(
        rows,
        options,
        List.of(table),
        new Ledger.Index(Report.SCHEMA_VERSION, rows),
        IndexPage.FILE);
  }
}
