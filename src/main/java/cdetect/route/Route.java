package cdetect.route;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.model.Match;
import cdetect.route.comparison.MultiScale;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.Registrar;
import cdetect.route.temporal.Alignment;
import cdetect.route.temporal.TemporalAligner;
import cdetect.video.Fetcher;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.opencv.core.Mat;

/** The pipeline after compression: align in time, align in space, compare. */
public record Route(
    TemporalAligner aligner,
    Registrar registrar,
    MultiScale comparison,
    Ignored ignored,
    Workers workers) {
  /** A key frame's map, and which of its cells were compared. */
  public record Compared(Match match, Grid map, Grid valid, double coverage, double confidence) {}

  private record Pair(Match match, Mat reference, Mat target) {}

  /** Hands each compared key frame to the sink, in order, and returns the aligner's warnings. */
  public List<String> run(
      Traversal reference, Traversal target, Consumer<Compared> sink, Progress progress) {
    Alignment alignment = aligner.align(reference, target, progress);
    List<Match> matches = alignment.matches();
    Iterator<Match> next = matches.iterator();
    try (Fetcher references =
            reference.fetch(
                matches.stream().mapToInt(match -> requireNonNull(match.reference())).toArray(),
                reference.video().size().atMost(1920 * 1080));
        Fetcher targets =
            target.fetch(
                matches.stream().mapToInt(Match::target).toArray(),
                target.video().size().atMost(1920 * 1080))) {
      workers.<Pair, Compared>stream(
          () -> next.hasNext() ? new Pair(next.next(), references.next(), targets.next()) : null,
          this::compare,
          sink);
    }
    return alignment.warnings();
  }

  private Compared compare(Pair pair) {
    try (Mats mats = new Mats();
        Overlay overlay = registrar.register(mats.own(pair.reference()), mats.own(pair.target()))) {
      double coverage = overlay.leaveOut(ignored);
      Grid valid = Grid.of(overlay.valid(), 1 / 255.0);
      Grid dissimilarity = comparison.between(overlay, valid.size());
      return new Compared(
          pair.match(),
          Grid.of(valid.size(), cell -> dissimilarity.at(cell) * valid.at(cell) / 2),
          valid,
          coverage,
          overlay.confidence());
    }
  }
}
