package cdetect.evaluation;

import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Match;
import cdetect.model.Report;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A moving-camera result, held against its truth. */
public record RouteScores(Figures figures, Roc roc, List<Miss> missed) {
  /**
   * A true change that no event found, with its largest box among the frames that were compared.
   */
  public record Miss(String label, @Nullable Box bestBox) {}

  /**
   * Scores a result whose maps are in a folder.
   *
   * @param referenceKeys the reference's key frames, for equation 8; empty if they are not known
   */
  public static RouteScores of(
      Path folder,
      List<Report.Frame> frames,
      List<Event> events,
      int[] referenceKeys,
      Truth truth) {
    Figures figures = new Figures();
    Roc roc = new Roc();
    DoubleStream.Builder perFrame = DoubleStream.builder();
    PixelGrid grid = new PixelGrid(truth);
    for (Report.Frame frame : frames) {
      if (frame.target() < 0 || frame.target() >= truth.frames()) {
        throw Failure.input(
            folder,
            "lists frame " + frame.target() + ", but its truth has " + truth.frames() + " frames");
      }
      int[] scores = PixelGrid.scores(folder, frame);
      BitSet inside = grid.inside(frame.target());
      Roc own = new Roc();
      BitSet unscored = grid.unscored(frame.target());
      for (int cell = unscored.nextClearBit(0);
          cell < scores.length;
          cell = unscored.nextClearBit(cell + 1)) {
        roc.add(scores[cell], inside.get(cell));
        own.add(scores[cell], inside.get(cell));
      }
      own.auc().ifPresent(perFrame);
    }
    figures.rate("auc", roc.auc());
    figures.rate("aucPerFrame", perFrame.build().average());
    List<@Nullable Integer> alignment = truth.alignment();
    if (alignment != null) {
      List<Match> matches =
          frames.stream().map(frame -> new Match(frame.target(), frame.reference())).toList();
      AlignmentScores.addRates(figures, matches, alignment, truth.fps());
      if (referenceKeys.length > 0) {
        figures.group(
            "temporalError", AlignmentScores.temporalError(matches, alignment, referenceKeys));
      }
    }
    addDensity(figures, frames, truth);
    EventScores eventScores = new EventScores(events, truth);
    if (truth.changes() != null) {
      eventScores.addTo(figures);
      FrameScores.addTo(figures, frames, events, truth);
    }
    Set<Integer> compared =
        frames.stream()
            .filter(frame -> frame.map() != null)
            .map(Report.Frame::target)
            .collect(Collectors.toSet());
    return new RouteScores(
        figures,
        roc,
        eventScores.missed().stream()
            .map(change ->
                new Miss(
                    Objects.requireNonNullElse(change.label(), "unlabelled"),
                    change.boxes().stream()
                        .filter(box -> compared.contains(box.frame()))
                        .max(Comparator.comparingDouble(Box::area))
                        .orElse(null)))
            .toList());
  }

  private static void addDensity(Figures figures, List<Report.Frame> frames, Truth truth) {
    List<@Nullable Integer> alignment = truth.alignment();
    long compared =
        frames.stream()
            .filter(frame ->
                frame.map() != null || (alignment != null && alignment.get(frame.target()) == null))
            .map(Report.Frame::target)
            .distinct()
            .count();
    figures.rate("comparedPerSecond", compared * truth.fps() / truth.frames());
    int[] listed =
        IntStream.concat(
                IntStream.of(0, truth.frames() - 1), frames.stream().mapToInt(Report.Frame::target))
            .sorted()
            .toArray();
    figures.rate(
        "longestGap",
        IntStream.range(1, listed.length).map(i -> listed[i] - listed[i - 1]).max().orElse(0)
            / truth.fps());
  }
}
