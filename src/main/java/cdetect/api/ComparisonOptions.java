package cdetect.api;

import cdetect.model.Failure;
import cdetect.settings.Checks;
import cdetect.settings.Setting;
import java.util.stream.Stream;

/** How two aligned frames are compared. */
public record ComparisonOptions(
    @Setting("The measure: a network's features, or the paper's baseline.") Method method,
    @Setting(label = "T", value = "From 0 to 1; a higher one reports less.") double threshold,
    @Setting("The network whose features make the maps.") Network network,
    @Setting("The second network that changes are judged by.") Confirm confirm,
    @Setting(label = "WxH,...", value = "The sizes at which frames are compared.") Scales scales,
    @Setting("How the maps of several scales are weighted.") Fusion fusion) {
  public static final ComparisonOptions DEFAULTS =
      new ComparisonOptions(
          Method.VGG, 0.45, Network.VGG16, Confirm.DINOV2, Scales.parse("336x192"), Fusion.LARGE);
  public static final ComparisonOptions PAPER =
      new ComparisonOptions(
          Method.VGG,
          0.35,
          Network.VGG13,
          Confirm.NONE,
          Scales.parse("512x288,1024x576"),
          Fusion.LARGE);
  public static final ComparisonOptions ZNCC =
      new ComparisonOptions(
          Method.ZNCC,
          0.5,
          Network.VGG16,
          Confirm.NONE,
          Scales.parse("20x11,40x22,80x45"),
          Fusion.LARGE);

  private static final int NETWORKS_LEAST_SIDE = 32;

  /** Features, or zero-mean normalised cross-correlation. */
  public enum Method {
    VGG,
    ZNCC
  }

  /** The networks that cdetect can run. */
  public enum Network {
    VGG16,
    VGG13,
    DINOV2
  }

  /** What confirms a candidate change. */
  public enum Confirm {
    DINOV2,
    NONE
  }

  /** Equations 4 to 7 of Watanabe et al. */
  public enum Fusion {
    MAX,
    EQUAL,
    LARGE
  }

  public ComparisonOptions {
    Checks.range("threshold", threshold, 0, 1);
  }

  /**
   * The defaults that suit a method and a network. VGG13 has no head, and is compared as in the
   * paper.
   */
  static ComparisonOptions of(Preset preset, Method method, Network network) {
    return method == Method.ZNCC
        ? ZNCC
        : preset == Preset.PAPER || network == Network.VGG13 ? PAPER : DEFAULTS;
  }

  /** It is checked once all options are known, since ZNCC takes smaller scales. */
  void checkScales() {
    if (method == Method.VGG
        && scales.sizes().stream()
            .anyMatch(size -> Math.min(size.width(), size.height()) < NETWORKS_LEAST_SIDE)) {
      throw Failure.usage(
          "--scales: a network needs at least " + NETWORKS_LEAST_SIDE + " pixels a side");
    }
  }

  Stream<String> idle() {
    return Stream.concat(
        method == Method.ZNCC ? Stream.of("network") : Stream.of(),
        scales.sizes().size() == 1 ? Stream.of("fusion") : Stream.of());
  }
}
