package cdetect.route.comparison;

import cdetect.events.Blob;
import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.Head;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The head's chances on a grid over the target frame, from one reference frame or several.
 *
 * @param compared the share of each cell that was compared
 */
record Evidence(Head.Chances chances, Grid compared) {
  /** The least chance that makes a region. */
  private static final double FLOOR = 0.1;

  /** Two hills are one if the pass between them is above this share of the lower peak. */
  private static final double SADDLE = 0.4;

  /** A region is the part of its hill above this share of the peak. */
  private static final double SKIRT = 0.2;

  /**
   * The head is calibrated on single pairs. A video offers hundreds of views, each a chance of a
   * false alarm, so its odds count for this share.
   */
  private static final double VIDEO_PRIOR = 0.4;

  /** A region of more than this share of the picture is more evidence than its peak alone. */
  private static final double USUAL_AREA = 0.02;

  /** Sensors and encoders leave lines this close to the edge, as a share of the longer side. */
  private static final double EDGE = 0.015;

  /** One level of a 16-bit map, so that 0 there always means "not compared". */
  private static final float LEAST_CHANCE = 1f / 65535;

  /** The chance of any change; 0 where nothing was compared. */
  Grid change() {
    return Grid.of(
        compared.size(),
        cell ->
            shows(cell)
                ? Math.max(
                    LEAST_CHANCE, Math.max(chances.added().at(cell), chances.removed().at(cell)))
                : 0);
  }

  /** The hills of the map, parted where two objects touch. */
  List<Blob> blobs() {
    Grid change = change();
    Grid parted =
        Grid.of(change.size(), cell -> change.at(cell) * (1 - chances.boundary().at(cell)));
    return Blob.find(parted, SKIRT * FLOOR, SADDLE, SKIRT).stream()
        .filter(blob -> blob.peak() > FLOOR && !liesInTheBorder(blob, EDGE))
        .map(Evidence::weighedByArea)
        .toList();
  }

  /** Whether all of a region is within a share of the picture's longer side from its edge. */
  static boolean liesInTheBorder(Blob blob, double share) {
    Resolution grid = blob.grid();
    int rim = (int) Math.round(share * Math.max(grid.width(), grid.height()));
    return Arrays.stream(blob.cells())
        .allMatch(cell ->
            Math.min(cell % grid.width(), cell / grid.width()) < rim
                || cell % grid.width() >= grid.width() - rim
                || cell / grid.width() >= grid.height() - rim);
  }

  private static Blob weighedByArea(Blob blob) {
    double size = blob.cells().length / (USUAL_AREA * blob.grid().area());
    double factor = Math.sqrt(Math.max(1, size));
    return new Blob(blob.grid(), blob.cells(), withOddsTimes(blob.peak(), factor));
  }

  /** Whether a region reaches a place that was not compared. */
  boolean cutsOff(Blob blob) {
    return Arrays.stream(blob.cells())
        .flatMap(cell -> Arrays.stream(blob.grid().around(cell, 1)))
        .anyMatch(cell -> !shows(cell));
  }

  /** The share of the frame that another comparison would add. */
  double gainFrom(Grid other) {
    return Grid.of(other.size(), cell -> Math.max(0, other.at(cell) - compared.at(cell))).mean();
  }

  /** Whether most of a region was compared. */
  boolean shows(Blob blob) {
    return blob.mean(compared) > 0.5;
  }

  /**
   * Screening underrates small things. Where the head raised its odds against one reference frame,
   * this raises them as much against another.
   */
  Evidence raisedAs(Evidence screened, Evidence byTheHead) {
    Function<Function<Head.Chances, Grid>, Grid> raised =
        kind -> {
          Grid before = kind.apply(screened.chances);
          Grid after = kind.apply(byTheHead.chances);
          return withOddsTimes(
              kind.apply(chances),
              Grid.of(
                  compared.size(),
                  cell ->
                      screened.shows(cell)
                          ? Math.max(1, odds(after.at(cell)) / odds(before.at(cell)))
                          : 1));
        };
    return new Evidence(Head.Chances.of(raised), compared);
  }

  private static double odds(double chance) {
    return (chance + 1e-6) / (1.000001 - chance);
  }

  private boolean shows(int cell) {
    return compared.at(cell) >= 0.5;
  }

  /**
   * Each cell takes the least chance among the reference frames that show it: what one of them
   * explains is no change. A cell that only some show lies at their edge, and its odds are lowered.
   */
  static Evidence fused(List<Evidence> all) {
    Grid compared =
        all.stream()
            .map(Evidence::compared)
            .reduce((a, b) -> Grid.of(a.size(), cell -> Math.max(a.at(cell), b.at(cell))))
            .orElseThrow();
    Grid showing =
        Grid.of(compared.size(), cell -> all.stream().filter(one -> one.shows(cell)).count());
    Grid trust =
        Grid.of(showing.size(), cell -> VIDEO_PRIOR * Math.pow(showing.at(cell) / all.size(), 2));
    return new Evidence(
        new Head.Chances(
            withOddsTimes(least(all, Head.Chances::added), trust),
            withOddsTimes(least(all, Head.Chances::removed), trust),
            least(all, Head.Chances::boundary)),
        compared);
  }

  private static Grid least(List<Evidence> all, Function<Head.Chances, Grid> kind) {
    Grid least = Grid.of(all.getFirst().compared.size(), _ -> 1);
    for (Evidence one : all) {
      Grid chances = kind.apply(one.chances);
      chances
          .cells()
          .filter(one::shows)
          .forEach(cell -> least.values()[cell] = Math.min(least.at(cell), chances.at(cell)));
    }
    return least;
  }

  private static Grid withOddsTimes(Grid chances, Grid factors) {
    return Grid.of(chances.size(), cell -> withOddsTimes(chances.at(cell), factors.at(cell)));
  }

  private static double withOddsTimes(double chance, double factor) {
    return chance * factor / (chance * factor + 1.000001 - chance);
  }
}
