package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.events.Region;
import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The default comparison: the {@link Cascade}'s chances, and the hills of that map as regions.
 * Where the reference frame leaves a doubt or a border, its neighbours are compared too.
 *
 * @param threshold shapes the mask alone; the regions do not depend on it
 */
public record LearnedComparator(Cascade cascade, double threshold) implements FrameComparator {
  /** A weaker region makes no event at the usual threshold, however often it is seen. */
  private static final double NEGLIGIBLE = 0.25;

  /** A region this strong needs no second opinion. */
  private static final double SURE = 0.85;

  /** Unless it lies this close to the edge, over which parallax carries things out of view. */
  private static final double BORDER = 0.12;

  /** Below this, a region is so near the usual threshold that screening is too rough a judge. */
  private static final double MARGINAL = 0.6;

  /** So many neighbours are near. The others serve only to show the rest of a region. */
  private static final int NEAR = 2;

  /** With less of the frame than this compared, the neighbours are asked for its borders. */
  private static final double WHOLE_FRAME = 0.9;

  /** A neighbour must add this share of the frame to be worth comparing for that. */
  private static final double LEAST_GAIN = 0.01;

  private static final int PIXELS_PER_CELL = 4;

  /** A single pair takes little time and has no second view, so it is not screened. */
  @Override
  public Comparison compare(Pair pair, List<Neighbour> neighbours, int frame, Resolution shown) {
    Resolution size = mapSize(shown);
    if (neighbours.isEmpty()) {
      Observation only = cascade.observe(pair, size);
      return described(only.evidence(), only.evidence().blobs(), only, frame, shown);
    }
    Cascade.Outcome nearest = cascade.screen(pair, size, _ -> true);
    List<Evidence> all = new ArrayList<>(List.of(nearest.last().evidence()));
    Evidence evidence = Evidence.fused(all);
    List<Blob> blobs = evidence.blobs();
    for (int i = 0; i < neighbours.size(); i++) {
      List<Blob> notable = blobs.stream().filter(blob -> blob.peak() > NEGLIGIBLE).toList();
      boolean doubt =
          i < NEAR
              && notable.stream()
                  .anyMatch(blob -> blob.peak() < SURE || Evidence.liesInTheBorder(blob, BORDER));
      boolean unseen =
          (i < NEAR && evidence.compared().mean() < WHOLE_FRAME)
              || notable.stream().anyMatch(evidence::cutsOff);
      Pair other = doubt || unseen ? neighbours.get(i).register().orElse(null) : null;
      if (other != null && (doubt || evidence.gainFrom(other.compared(size)) > LEAST_GAIN)) {
        boolean marginal = i < NEAR && notable.stream().anyMatch(blob -> blob.peak() < MARGINAL);
        all.add(
            marginal
                ? cascade.observe(other, size).evidence()
                : screened(other, nearest, evidence));
        evidence = Evidence.fused(all);
        blobs = evidence.blobs();
      }
    }
    // Every frame has the screening's features, so a region looks alike from one to the next.
    return described(evidence, blobs, nearest.first(), frame, shown);
  }

  /** This goes on to the head only for what no reference frame has shown yet. */
  private Evidence screened(Pair neighbour, Cascade.Outcome nearest, Evidence known) {
    Cascade.Outcome outcome =
        cascade.screen(neighbour, known.compared().size(), blob -> !known.shows(blob));
    Evidence evidence = outcome.last().evidence();
    return outcome.isSettledAtFirst()
        ? evidence.raisedAs(nearest.first().evidence(), nearest.last().evidence())
        : evidence;
  }

  @Override
  public Comparison unregistered(Pair pair, Resolution shown) {
    return Comparison.notCompared(new Grid(mapSize(shown)));
  }

  @Override
  public boolean usesNeighbours() {
    return true;
  }

  private Resolution mapSize(Resolution shown) {
    return shown.withArea(cascade.scales().getLast().area() / PIXELS_PER_CELL, 1);
  }

  private Comparison described(
      Evidence evidence, List<Blob> blobs, Observation nearest, int frame, Resolution shown) {
    Grid changed = new Grid(evidence.compared().size());
    blobs.stream()
        .filter(blob -> blob.peak() > threshold)
        .flatMapToInt(blob -> Arrays.stream(blob.cells()))
        .forEach(cell -> changed.values()[cell] = 1);
    Grid addedness = evidence.chances().added().minus(evidence.chances().removed());
    List<Region> regions =
        blobs.stream()
            .map(blob ->
                new Region(
                    blob.box(frame, shown),
                    blob.peak(),
                    nearest.appearance(blob),
                    blob.mean(addedness)))
            .toList();
    return new Comparison(evidence.change(), changed, evidence.compared(), regions);
  }
}
