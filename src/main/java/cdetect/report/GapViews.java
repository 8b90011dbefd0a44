package cdetect.report;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Report;
import cdetect.model.Uninspected;
import cdetect.route.compression.Traversal;
import cdetect.video.Fetcher;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.IntStream;

/** Writes a picture of each of the longest stretches that were not inspected. */
public record GapViews(ResultFolder folder, Report report) {
  private static final int MOST = 12;
  static final int PIXELS = 320 * 180;

  /** The indices of the entries that the page shows, in order. */
  static List<Integer> shown(Report report) {
    return IntStream.range(0, report.uninspected().size())
        .boxed()
        .sorted(Comparator.comparingDouble(index -> -report.uninspected().get(index).lostSeconds()))
        .limit(MOST)
        .sorted()
        .toList();
  }

  static String file(int index) {
    return "views/" + ResultFolder.numbered(index) + "-gap.jpg";
  }

  /** For one pass of a route. A stretch with no frame gets the nearest that there is. */
  public void write(Uninspected.Role role, Traversal pass) {
    List<Integer> indices =
        shown(report).stream()
            .filter(index -> report.uninspected().get(index).video() == role)
            .toList();
    int[] frames =
        indices.stream()
            .map(report.uninspected()::get)
            .mapToInt(gap -> pass.keys().get(pass.keyAt((gap.start() + gap.end()) / 2)).number())
            .toArray();
    try (Mats mats = new Mats();
        Fetcher pictures = pass.fetch(frames, pass.video().size().atMost(PIXELS))) {
      indices.forEach(
          index -> folder.write(file(index), Pictures.encode(mats.own(pictures.next()), ".jpg")));
    }
  }

  /** For a fixed camera, from the JPEG pictures that were kept by their time. */
  public void write(NavigableMap<Double, byte[]> kept) {
    if (!kept.isEmpty()) {
      folder.write(Views.FRAME, kept.firstEntry().getValue());
    }
    for (int index : shown(report)) {
      Uninspected gap = report.uninspected().get(index);
      Map.Entry<Double, byte[]> picture = kept.floorEntry((gap.start() + gap.end()) / 2);
      if (picture != null) {
        folder.write(file(index), picture.getValue());
      }
    }
  }
}
