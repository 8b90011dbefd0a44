package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.events.Region;
import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Head;
import cdetect.network.Vectors;
import cdetect.route.spatial.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The default comparison: cues, the head's chances, and the hills of that map as regions. Where the
 * reference frame leaves a doubt or a border, its neighbours are compared too.
 *
 * @param scales smallest first
 * @param threshold shapes the mask alone; the regions do not depend on it
 */
public record LearnedComparator(
    CueExtractor extractor, Head head, List<Resolution> scales, Fusion fusion, double threshold)
    implements FrameComparator {
  /** A weaker region makes no event at the usual threshold, however often it is seen. */
  private static final double NEGLIGIBLE = 0.25;

  /** A region this strong needs no second opinion. */
  private static final double SURE = 0.85;

  /** Unless it lies this close to the edge, over which parallax carries things out of view. */
  private static final double BORDER = 0.12;

  /** So many neighbours are near. The others serve only to show the rest of a region. */
  private static final int NEAR = 2;

  /** With less of the frame than this compared, the neighbours are asked for its borders. */
  private static final double WHOLE_FRAME = 0.9;

  /** A neighbour must add this share of the frame to be worth comparing for that. */
  private static final double LEAST_GAIN = 0.01;

  private static final int PIXELS_PER_CELL = 4;

  /** One pair as the head will see it, and the way from its cells to the target frame's. */
  record Observation(
      List<Cues> cues, Pair.Features appearance, Projection projection, Grid compared) {}

  @Override
  public Comparison compare(Pair pair, List<Neighbour> neighbours, int frame, Resolution shown) {
    Resolution size = mapSize(shown);
    Observation nearest = observe(pair, size);
    List<Evidence> all = new ArrayList<>(List.of(predict(nearest)));
    Evidence evidence = neighbours.isEmpty() ? all.getFirst() : Evidence.fused(all);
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
        all.add(predict(observe(other, size)));
        evidence = Evidence.fused(all);
        blobs = evidence.blobs();
      }
    }
    return described(evidence, blobs, nearest, frame, shown);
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
    return shown.withArea(scales.getLast().area() / PIXELS_PER_CELL, 1);
  }

  private Observation observe(Pair pair, Resolution size) {
    List<CueExtractor.Extracted> extracted =
        scales.stream().map(scale -> extractor.extract(pair, scale)).toList();
    return new Observation(
        extracted.stream().map(CueExtractor.Extracted::cues).toList(),
        extracted.getLast().appearance(),
        pair.projection(),
        pair.compared(size));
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
                    appearance(blob, nearest),
                    blob.mean(addedness)))
            .toList();
    return new Comparison(evidence.change(), changed, evidence.compared(), regions);
  }

  private Evidence predict(Observation seen) {
    List<Head.Chances> byScale =
        seen.cues().stream().map(cues -> head.predict(cues.maps(), cues.grid())).toList();
    Function<Function<Head.Chances, Grid>, Grid> onTarget =
        kind ->
            seen.projection()
                .values(
                    fusion.fuse(byScale.stream().map(kind).toList(), seen.cues().getLast().grid()),
                    seen.compared().size());
    return new Evidence(
        new Head.Chances(
            onTarget.apply(Head.Chances::added),
            onTarget.apply(Head.Chances::removed),
            onTarget.apply(Head.Chances::boundary)),
        seen.compared());
  }

  /** The mean features under a region, now and before, as one vector of length 1. */
  private static float[] appearance(Blob blob, Observation seen) {
    Resolution patches = seen.appearance().target().size();
    Grid columns = Grid.of(patches, patch -> patch % patches.width());
    Grid rows = Grid.of(patches, patch -> Math.floorDiv(patch, patches.width()));
    Grid x = seen.projection().values(columns, blob.grid());
    Grid y = seen.projection().values(rows, blob.grid());
    Grid weights = new Grid(patches);
    for (int cell : blob.cells()) {
      weights.values()[Math.round(y.at(cell)) * patches.width() + Math.round(x.at(cell))]++;
    }
    float[] now = pooled(seen.appearance().target(), weights);
    float[] both = Arrays.copyOf(now, 2 * now.length);
    System.arraycopy(
        pooled(seen.appearance().reference(), weights), 0, both, now.length, now.length);
    return Vectors.normalise(both);
  }

  private static float[] pooled(FeatureMap map, Grid weights) {
    float[] sum = new float[map.channels()];
    for (int patch : weights.cells().filter(cell -> weights.at(cell) > 0).toArray()) {
      for (int c = 0; c < sum.length; c++) {
        sum[c] += weights.at(patch) * map.values()[patch * sum.length + c];
      }
    }
    return Vectors.normalise(sum);
  }
}
