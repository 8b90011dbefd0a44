package cdetect.jobs.settings;

import cdetect.network.Architecture;
import cdetect.video.Video;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of defaults. An option that is given beside it wins. */
public enum Preset {
  DEFAULT,
  PAPER;

  private static final Map<String, String> SHARED =
      Map.of(
          "preset",
          "default",
          "fps",
          String.valueOf(Video.IMAGES_PER_SECOND),
          "min-coverage",
          "0.9");
  private static final Map<String, String> ROUTE =
      Map.of(
          "method",
          "vgg",
          "registration",
          "homography",
          "front",
          "7",
          "back",
          "0",
          "fusion",
          "large",
          "device",
          "cpu");
  private static final Map<String, String> DEFAULT_ROUTE =
      Map.of(
          "network",
          "vgg16",
          "confirm",
          "dinov2",
          "aligner",
          "sequence",
          "scales",
          "336x192",
          "precision",
          "auto",
          "threshold",
          "0.45");
  private static final Map<String, String> PAPER_ROUTE =
      Map.of(
          "network",
          "vgg13",
          "confirm",
          "none",
          "aligner",
          "greedy",
          "similarity",
          "0.995",
          "scales",
          "512x288,1024x576",
          "precision",
          "float32",
          "threshold",
          "0.35");
  private static final Map<String, String> ZNCC =
      Map.of("scales", "20x11,40x22,80x45", "threshold", "0.5", "confirm", "none");

  private static final Map<String, String> BACKGROUND =
      Map.of(
          "method",
          "kde",
          "threshold",
          "0.5",
          "masks",
          "events",
          "min-area",
          "0.001",
          "min-duration",
          "0.3",
          "incident-gap",
          "5");

  /**
   * Returns the default of each option that has one, by name. Some depend on the method or the
   * network.
   */
  public Map<String, String> defaults(
      Mode mode, Catalog.@Nullable Method method, @Nullable Architecture network) {
    Map<String, String> defaults = new HashMap<>(SHARED);
    if (mode == Mode.BACKGROUND) {
      defaults.putAll(BACKGROUND);
      return defaults;
    }
    defaults.putAll(ROUTE);
    defaults.putAll(this == PAPER ? PAPER_ROUTE : DEFAULT_ROUTE);
    if (network == Architecture.VGG13) { // It has no head, and is compared as in the paper.
      Stream.of("confirm", "scales", "threshold")
          .forEach(name -> defaults.put(name, PAPER_ROUTE.get(name)));
    }
    if (method == Catalog.Method.ZNCC) {
      defaults.putAll(ZNCC);
    }
    return defaults;
  }
}
