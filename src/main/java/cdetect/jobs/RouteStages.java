package cdetect.jobs;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Ignored;
import cdetect.jobs.settings.Catalog;
import cdetect.jobs.settings.Mode;
import cdetect.jobs.settings.Preset;
import cdetect.jobs.settings.Settings;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.network.Architecture;
import cdetect.network.Backend;
import cdetect.network.FeatureCache;
import cdetect.network.Layer;
import cdetect.network.ModelFolder;
import cdetect.network.Network;
import cdetect.route.Route;
import cdetect.route.comparison.CosineMeasure;
import cdetect.route.comparison.CueExtractor;
import cdetect.route.comparison.FrameComparator;
import cdetect.route.comparison.Fusion;
import cdetect.route.comparison.LearnedComparator;
import cdetect.route.comparison.LiteralComparator;
import cdetect.route.comparison.Measure;
import cdetect.route.comparison.MultiScale;
import cdetect.route.comparison.ZnccMeasure;
import cdetect.route.compression.Compressor;
import cdetect.route.compression.Describer;
import cdetect.route.compression.SampledCompressor;
import cdetect.route.compression.SimilarityCompressor;
import cdetect.route.spatial.GuardedWarp;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.PlainHomography;
import cdetect.route.spatial.Registrar;
import cdetect.route.spatial.Texture;
import cdetect.route.temporal.GreedyAligner;
import cdetect.route.temporal.LocalAligner;
import cdetect.route.temporal.SequenceAligner;
import cdetect.storage.Shelf;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a moving-camera run's settings, and picks each stage's implementation from them. */
final class RouteStages {
  private static final Resolution PAPER_DESCRIPTOR = new Resolution(224, 224);
  private static final Resolution SMALL_DESCRIPTOR = new Resolution(160, 96);
  static final int PAPER_PIXELS = 1920 * 1080;
  private static final int VGG_SMALLEST_SIDE = 32;

  private final Settings settings;
  private final boolean literal;
  private final @Nullable Architecture network;
  private final boolean confirms;
  private final Optional<Double> similarity;
  private final Catalog.Aligner aligner;
  private final @Nullable GreedyAligner greedy;
  private final boolean registers;
  private final List<Resolution> scales;
  private final Fusion fusion;
  private final double threshold;
  private final Backend backend;

  RouteStages(Settings settings) {
    this.settings = settings;
    literal = settings.get(Catalog.PRESET) == Preset.PAPER;
    network =
        settings.get(Catalog.METHOD) == Catalog.Method.VGG ? settings.get(Catalog.NETWORK) : null;
    confirms = settings.get(Catalog.CONFIRM) == Catalog.Confirm.DINOV2;
    similarity = settings.find(Catalog.SIMILARITY);
    aligner = settings.get(Catalog.ALIGNER);
    greedy =
        aligner == Catalog.Aligner.GREEDY
            ? new GreedyAligner(settings.get(Catalog.BACK), settings.get(Catalog.FRONT))
            : null;
    registers = settings.get(Catalog.REGISTRATION) == Catalog.Registration.HOMOGRAPHY;
    scales = settings.get(Catalog.SCALES).sizes();
    fusion = scales.size() > 1 ? settings.get(Catalog.FUSION) : Fusion.EQUAL;
    threshold = settings.get(Catalog.THRESHOLD);
    backend =
        new Backend(
            settings
                .find(Catalog.MODELS)
                .map(folder -> new ModelFolder(folder, null))
                .orElseGet(ModelFolder::cache),
            settings.get(Catalog.PRECISION),
            settings.get(Catalog.DEVICE));
    if (network != null
        && scales.stream()
            .anyMatch(scale -> Math.min(scale.width(), scale.height()) < VGG_SMALLEST_SIDE)) {
      throw Failure.usage(
          "--scales: a network needs at least " + VGG_SMALLEST_SIDE + " pixels a side");
    }
  }

  /** Starts PyTorch, which takes a while. */
  void warmUp() {
    backend.resolved();
  }

  /**
   * Loads every network that the run needs, so that a missing one fails it at once. Returns their
   * checksums.
   */
  List<String> load(Session session) {
    settings.settle(Catalog.PRECISION, backend.resolved().precision());
    List<Architecture> needed =
        Stream.of(Architecture.VGG16, network, confirms ? Architecture.DINOV2 : null)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    // Downloads go one by one, each with its progress bar.
    if (needed.stream().map(backend.models()::file).allMatch(Files::exists)) {
      session.workers().forEach(needed.size(), i -> session.networks().get(needed.get(i), backend));
    }
    return needed.stream()
        .map(architecture -> session.networks().checksum(architecture, backend))
        .toList();
  }

  /** {@code perSecond} is the rate of key frames, unless Algorithm 1 chooses them. */
  Compressor compressor(Session session, Ignored ignored, double perSecond) {
    Describer describer =
        new Describer(
            session.networks().get(Architecture.VGG16, backend),
            similarity.isPresent() ? PAPER_DESCRIPTOR : SMALL_DESCRIPTOR,
            ignored);
    return similarity.isPresent()
        ? new SimilarityCompressor(describer, similarity.get(), session.workers())
        : new SampledCompressor(describer, perSecond, session.workers());
  }

  Route route(Session session, Shelf shelf, Ignored ignored) {
    Network dino =
        !literal && (confirms || network == Architecture.DINOV2)
            ? session.networks().get(Architecture.DINOV2, backend)
            : null;
    // A frame is registered with several others, so its patches are kept in memory for a while.
    Network patches = dino == null ? null : new FeatureCache(Shelf.NONE).around(dino);
    Registrar registrar =
        !registers
            ? Overlay::asIs
            : literal ? new PlainHomography(ignored) : new GuardedWarp(ignored, patches);
    int pixels =
        literal ? PAPER_PIXELS : Math.max(Texture.PIXELS, CueExtractor.pixelsFor(scales.getLast()));
    return new Route(
        greedy != null
            ? greedy
            : aligner == Catalog.Aligner.LOCAL
                ? new LocalAligner(ignored, session.workers())
                : new SequenceAligner(
                    !literal && similarity.isEmpty(), dino, ignored, session.workers()),
        registrar,
        comparator(session),
        new FeatureCache(shelf),
        ignored,
        pixels,
        threshold,
        session.workers());
  }

  private FrameComparator comparator(Session session) {
    Network dino =
        confirms || network == Architecture.DINOV2
            ? session.networks().get(Architecture.DINOV2, backend)
            : null;
    if (!literal && (network == Architecture.VGG16 || network == Architecture.DINOV2)) {
      Network vgg16 =
          network == Architecture.VGG16 ? session.networks().get(network, backend) : null;
      return learned(session, new CueExtractor(vgg16, dino), scales);
    }
    return new LiteralComparator(
        new MultiScale(
            network == null ? new ZnccMeasure() : cosine(session, network), scales, fusion),
        threshold,
        confirms
            ? learned(session, new CueExtractor(null, dino), List.of(CueExtractor.USUAL_SCALE))
            : null);
  }

  private FrameComparator learned(Session session, CueExtractor cues, List<Resolution> sizes) {
    return new LearnedComparator(cues, session.networks().head(), sizes, fusion, threshold);
  }

  /** The paper's measure. */
  Measure cosine(Session session, Architecture architecture) {
    return new CosineMeasure(
        session.networks().get(architecture, backend),
        architecture == Architecture.DINOV2 ? Layer.PATCHES : Layer.POOL5);
  }

  /** The network's scales in the paper's tables. */
  List<Resolution> paperScales() {
    return literal
        ? scales
        : Catalog.SCALES
            .parse(requireNonNull(Preset.PAPER.defaults(Mode.RUN, null, null).get("scales")))
            .sizes();
  }

  @Nullable Architecture network() {
    return network;
  }

  Catalog.Aligner aligner() {
    return aligner;
  }

  /** Everything here that shapes a video's key frames. */
  String compression(Session session) {
    return similarity + " " + session.networks().get(Architecture.VGG16, backend).identity();
  }
}
