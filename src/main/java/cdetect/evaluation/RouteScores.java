package cdetect.evaluation;

import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Match;
import cdetect.model.Report;
import cdetect.model.Words;
import java.nio.file.Path;
import java.util.ArrayList;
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
public record RouteScores(Metrics metrics, Roc roc, List<Miss> missed) {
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
    List<Record> groups = new ArrayList<>();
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
    groups.add(
        new Metrics.Pixels(Metrics.rate(roc.auc()), Metrics.rate(perFrame.build().average())));
    List<@Nullable Integer> alignment = truth.alignment();
    if (alignment != null) {
      List<Match> matches =
          frames.stream().map(frame -> new Match(frame.target(), frame.reference())).toList();
      groups.add(AlignmentScores.of(matches, alignment, truth.fps(), referenceKeys));
    }
    groups.add(density(frames, truth));
    EventScores eventScores = new EventScores(events, truth);
    if (truth.changes() != null) {
      groups.add(eventScores.metrics());
      groups.add(FrameScores.of(frames, events, truth));
    }
    Set<Integer> compared =
        frames.stream()
            .filter(frame -> frame.map() != null)
            .map(Report.Frame::target)
            .collect(Collectors.toSet());
    return new RouteScores(
        new Metrics(groups),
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

  private static Metrics.Density density(List<Report.Frame> frames, Truth truth) {
    List<@Nullable Integer> alignment = truth.alignment();
    long compared =
        frames.stream()
            .filter(frame ->
                frame.map() != null || (alignment != null && alignment.get(frame.target()) == null))
            .map(Report.Frame::target)
            .distinct()
            .count();
    int[] listed =
        IntStream.concat(
                IntStream.of(0, truth.frames() - 1), frames.stream().mapToInt(Report.Frame::target))
            .sorted()
            .toArray();
    return new Metrics.Density(
        Words.round(compared * truth.fps() / truth.frames()),
        Words.round(
            IntStream.range(1, listed.length).map(i -> listed[i] - listed[i - 1]).max().orElse(0)
                / truth.fps()));
  }
}
