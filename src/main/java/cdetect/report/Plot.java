package cdetect.report;

import cdetect.evaluation.Roc;
import cdetect.model.Report;
import cdetect.model.Words;
import java.util.List;
import java.util.Objects;

/** A line and a dashed guide, as SVG paths inside the template's axes. */
record Plot(
    String title,
    String across,
    String up,
    String right,
    String top,
    String line,
    String guide,
    String note) {
  private static final int MOST_POINTS = 2000;

  static Plot alignment(List<Report.Frame> frames, double targetSeconds, double referenceSeconds) {
    List<double[]> points =
        frames.stream()
            .map(frame ->
                new double[] {
                  frame.time() / targetSeconds,
                  Objects.requireNonNullElse(frame.referenceTime(), Double.NaN) / referenceSeconds
                })
            .toList();
    return new Plot(
        "Alignment",
        "time in the target",
        "time in the reference",
        Words.clock(targetSeconds),
        Words.clock(referenceSeconds),
        path(points),
        diagonal(),
        "Flat is a stop, downwards is reversing, and a gap is off the route.");
  }

  static Plot roc(Roc roc) {
    return new Plot(
        "ROC curve",
        "false positive rate",
        "true positive rate",
        "1",
        "1",
        path(
            roc.curve().stream()
                .map(rates -> new double[] {rates.falsePositives(), rates.truePositives()})
                .toList()),
        diagonal(),
        "Of the maps' pixels. The area under it is "
            + Words.decimal(roc.auc().orElseThrow(), 3)
            + ".");
  }

  private static String diagonal() {
    return path(List.of(new double[] {0, 0}, new double[] {1, 1}));
  }

  /** Points run from 0 to 1. One that is not a number lifts the pen. */
  private static String path(List<double[]> points) {
    StringBuilder path = new StringBuilder();
    boolean drawing = false;
    for (int i = 0; i < points.size(); i += 1 + points.size() / MOST_POINTS) {
      double[] point = points.get(i);
      if (Double.isFinite(point[0] + point[1])) {
        path.append(drawing ? "L" : "M")
            .append(Words.decimal(50 + 340 * point[0], 1))
            .append(' ')
            .append(Words.decimal(260 - 250 * point[1], 1))
            .append("h0");
      }
      drawing = Double.isFinite(point[0] + point[1]);
    }
    return path.toString();
  }
}
