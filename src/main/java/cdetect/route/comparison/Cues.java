package cdetect.route.comparison;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * What the head sees of a pair: named maps on one grid. They are distances between the pictures,
 * and never the features themselves, so the head cannot learn what a place or an object looks like.
 * A name begins with its group: {@code pixels}, {@code vgg} or {@code dino}.
 */
public record Cues(Resolution grid, SequencedMap<String, Grid> maps) {
  Cues(Resolution grid) {
    this(grid, new LinkedHashMap<>());
  }

  void add(String name, Grid map) {
    maps.put(name, map.size().equals(grid) ? map : map.resized(grid));
  }

  /** Adds the cost in place, and the least within each radius from either picture. */
  void addMatches(String name, CostVolume fromTarget, int... radii) {
    CostVolume fromReference = fromTarget.reversed();
    add(name, fromTarget.least(0));
    for (int radius : radii) {
      add(name + ".target" + radius, fromTarget.least(radius));
      add(name + ".reference" + radius, fromReference.least(radius));
    }
  }

  Grid get(String name) {
    return requireNonNull(maps.get(name), name);
  }
}
