package cdetect.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.model.Words;
import cdetect.storage.Disk;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The page of a batch or an evaluation. */
public final class IndexPage {
  public static final String FILE = "index.html";

  /** The states, most urgent first. */
  private static final List<String> STATES =
      List.of("changed", "failed", "incomplete", "pending", "clear", "done");

  /**
   * One job.
   *
   * @param state a verdict, or else a status
   * @param hasPage whether its folder has a report to link to
   * @param trouble orders the jobs before their states do: the more, the sooner
   * @param earlier its results from earlier batches, the latest first
   */
  public record Line(
      String name,
      String state,
      String details,
      String date,
      boolean lowCoverage,
      boolean hasPage,
      int trouble,
      List<Link> earlier) {
    @Nullable String link() {
      return hasPage ? pageOf(name) : null;
    }

    /** Null if there are none. */
    @Nullable String earlierInWords() {
      long changed = earlier.stream().filter(link -> link.verdict().equals("changed")).count();
      return earlier.isEmpty()
          ? null
          : Words.count(earlier.size(), "earlier result")
              + (changed == 0 ? "" : ", " + changed + " changed");
    }
  }

  /** An earlier result, in a folder that is relative to the page. */
  public record Link(String folder, String date, String verdict) {
    String address() {
      return pageOf(folder);
    }
  }

  private IndexPage() {}

  public static void write(Path file, String headline, boolean allIsWell, List<Line> lines) {
    List<Line> sorted =
        lines.stream()
            .sorted(
                Comparator.comparingInt(Line::trouble)
                    .reversed()
                    .thenComparingInt(line -> STATES.indexOf(line.state())))
            .toList();
    String counts =
        STATES.stream()
            .filter(state -> count(lines, state) > 0)
            .map(state -> count(lines, state) + " " + state)
            .collect(Collectors.joining(", "));
    Disk.writeAtomically(
        file,
        Pages.render(
            "index",
            Map.of(
                "headline",
                headline,
                "tone",
                allIsWell ? "clear" : "changed",
                "counts",
                counts,
                "lines",
                sorted)));
  }

  private static String pageOf(String folder) {
    return "./"
        + URLEncoder.encode(folder, UTF_8).replace("+", "%20").replace("%2F", "/")
        + "/"
        + ResultFolder.PAGE;
  }

  private static long count(List<Line> lines, String state) {
    return lines.stream().filter(line -> line.state().equals(state)).count();
  }
}
