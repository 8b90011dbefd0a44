package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.network.FeatureCache;
import cdetect.network.FeatureMap;
import cdetect.network.Layer;
import cdetect.network.Network;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.Projection;
import cdetect.work.Workers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.opencv.core.Mat;

/** An overlay that remembers its features and its pixels' cues, so that each is worked out once. */
public final class Pair {
  /** One layer's features of both pictures. */
  public record Features(FeatureMap reference, FeatureMap target) {}

  private record Request(Network network, Resolution size, List<Layer> layers) {}

  private final Overlay overlay;
  private final FeatureCache cache;
  private final Workers workers;
  private final Map<Request, List<Features>> known = new HashMap<>();
  private final Map<Resolution, Cues> pixelCues = new HashMap<>();

  /** The overlay stays the caller's, and must stay open. */
  public Pair(Overlay overlay, FeatureCache cache, Workers workers) {
    this.cache = cache;
    this.workers = workers;
    this.overlay = overlay;
  }

  Mat reference() {
    return overlay.reference();
  }

  Mat target() {
    return overlay.target();
  }

  Resolution size() {
    return Pictures.resolution(overlay.target());
  }

  Projection projection() {
    return overlay.projection();
  }

  /** As {@link #valid}, for a grid over the target frame. */
  public Grid compared(Resolution grid) {
    try (Mats mats = new Mats()) {
      return Grid.of(mats.own(projection().mask(overlay.valid(), grid)), 1 / 255.0);
    }
  }

  /** The share of each cell of the overlay that both frames show and that is not ignored. */
  public Grid valid(Resolution grid) {
    try (Mats mats = new Mats()) {
      return Grid.of(mats.own(Pictures.resized(overlay.valid(), grid)), 1 / 255.0);
    }
  }

  /** A copy of the cues that need no network, to which more may be added. */
  Cues pixelCues(Resolution grid) {
    Cues cues = pixelCues.computeIfAbsent(grid, _ -> PixelCues.of(this, grid));
    return new Cues(grid, new LinkedHashMap<>(cues.maps()));
  }

  List<Features> features(Network network, Resolution size, Layer... layers) {
    return known.computeIfAbsent(
        new Request(network, size, List.of(layers)),
        _ -> {
          List<List<FeatureMap>> maps =
              workers.both(
                  () ->
                      at(
                          size,
                          reference(),
                          picture ->
                              overlay.liesOnReference()
                                  ? cache.features(network, picture, layers)
                                  : network.features(picture, layers)),
                  () -> at(size, target(), picture -> network.features(picture, layers)));
          return IntStream.range(0, layers.length)
              .mapToObj(layer -> new Features(maps.get(0).get(layer), maps.get(1).get(layer)))
              .toList();
        });
  }

  private static List<FeatureMap> at(
      Resolution size, Mat picture, Function<Mat, List<FeatureMap>> network) {
    try (Mats mats = new Mats()) {
      return network.apply(mats.own(Pictures.resized(picture, size)));
    }
  }
}
