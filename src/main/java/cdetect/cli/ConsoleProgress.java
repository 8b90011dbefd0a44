package cdetect.cli;

import cdetect.work.Progress;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Progress on stderr: bars with the time left on a terminal, and an occasional plain line
 * elsewhere.
 */
final class ConsoleProgress implements Progress {
  private static final long LINE_INTERVAL = TimeUnit.SECONDS.toNanos(15);

  /** Java cannot ask whether stderr is a terminal, so the launcher does. */
  private final boolean terminal = Boolean.getBoolean("cdetect.terminal");

  private final PrintStream err;
  private @Nullable ProgressBar bar;
  private String stage = "";
  private long total;
  private long lastLine = System.nanoTime();

  ConsoleProgress(PrintStream err) {
    this.err = err;
  }

  @Override
  public synchronized void begin(String name, long units) {
    end();
    stage = name;
    total = units;
    if (terminal) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(name)
              .setInitialMax(units > 0 ? 100 : -1)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .setConsumer(new ConsoleProgressBarConsumer(err, 80))
              .clearDisplayOnFinish()
              .build();
    } else if (name.startsWith("Downloading")) { // Nothing goes over the network unannounced.
      err.println(name);
    }
  }

  @Override
  public synchronized void reached(long done) {
    long percent = total > 0 ? Math.min(100, 100 * done / total) : 0;
    if (bar != null) {
      bar.stepTo(total > 0 ? percent : done);
    } else if (System.nanoTime() - lastLine > LINE_INTERVAL) {
      lastLine = System.nanoTime();
      err.println(stage + (total > 0 ? ": " + percent + "%" : ""));
    }
  }

  @Override
  public synchronized void end() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }

  @Override
  public synchronized void note(String message) {
    end();
    err.println(message);
  }
}
