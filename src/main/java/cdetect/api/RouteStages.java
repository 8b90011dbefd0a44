package cdetect.api;

import cdetect.imaging.Ignored;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Words;
import cdetect.network.Architecture;
import cdetect.network.Backend;
import cdetect.network.FeatureCache;
import cdetect.network.Layer;
import cdetect.network.Network;
import cdetect.network.Networks;
import cdetect.route.PairComparison;
import cdetect.route.RoutePipeline;
import cdetect.route.comparison.Cascade;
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
import cdetect.route.compression.DescriptorExtractor;
import cdetect.route.compression.ReferenceCache;
import cdetect.route.compression.SampledCompressor;
import cdetect.route.compression.SimilarityCompressor;
import cdetect.route.compression.Traversal;
import cdetect.route.spatial.ContrastImage;
import cdetect.route.spatial.GuardedWarp;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.PlainHomography;
import cdetect.route.spatial.Registrar;
import cdetect.route.temporal.GreedyAligner;
import cdetect.route.temporal.LocalAligner;
import cdetect.route.temporal.SequenceAligner;
import cdetect.route.temporal.TemporalAligner;
import cdetect.storage.DiskCache;
import cdetect.storage.Json;
import cdetect.video.Video;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/** Picks each stage's implementation from the options. */
final class RouteStages implements RoutePipeline.Stages {
  private static final Resolution PAPER_DESCRIPTOR = new Resolution(224, 224);
  private static final Resolution SMALL_DESCRIPTOR = new Resolution(160, 96);
  private static final double REFERENCE_KEYS_PER_SECOND = 4;
  private static final double TARGET_KEYS_PER_SECOND = 2;

  final RouteOptions options;
  private final Networks networks;
  private final ReferenceCache references;
  private final Workers workers;
  private final Progress progress;
  private final Backend backend;
  private final DiskCache diskCache;
  private final boolean literal;
  private final @Nullable Architecture network;
  private final boolean confirms;

  RouteStages(
      RouteOptions options,
      Networks networks,
      ReferenceCache references,
      Workers workers,
      Progress progress) {
    options.comparison().checkScales();
    this.options = options;
    this.networks = networks;
    this.references = references;
    this.workers = workers;
    this.progress = progress;
    backend = options.inference().backend();
    diskCache = options.inference().noCache() ? DiskCache.NONE : ReferenceCache.diskCache();
    literal = options.preset() == Preset.PAPER;
    boolean zncc = options.comparison().method() == ComparisonOptions.Method.ZNCC;
    network = zncc ? null : Architecture.valueOf(options.comparison().network().name());
    confirms = options.comparison().confirm() == ComparisonOptions.Confirm.DINOV2;
  }

  /** Starts PyTorch, which takes a while, and returns what {@code auto} means on this machine. */
  String precision() {
    return Words.of(backend.resolved().precision());
  }

  /** Loads every network that the run needs, so that a missing one fails it at once. */
  List<String> load() {
    List<Architecture> needed =
        Stream.of(Architecture.VGG16, network, confirms ? Architecture.DINOV2 : null)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    // Downloads go one by one, each with its progress bar.
    if (needed.stream().map(backend.models()::file).allMatch(Files::exists)) {
      workers.forEach(needed.size(), i -> get(needed.get(i)));
    }
    return needed.stream().map(architecture -> get(architecture).identity()).toList();
  }

  private Network get(Architecture architecture) {
    return networks.get(architecture, backend, progress);
  }

  private @Nullable Network dino() {
    return confirms || network == Architecture.DINOV2 ? get(Architecture.DINOV2) : null;
  }

  @Override
  public Workers workers() {
    return workers;
  }

  @Override
  public Traversal compressReference(Video video, boolean first, Ignored ignored, Progress part) {
    Span span = first ? options.alignment().referenceSpan() : Span.ALL;
    Supplier<Traversal> compress =
        () -> compressor(ignored, REFERENCE_KEYS_PER_SECOND).compress(video, span, part);
    String recipe =
        Json.line(
            Arrays.asList(
                video.checksum(),
                video.fps(),
                span.toString(),
                ignored.checksum(),
                options.alignment().similarity(),
                get(Architecture.VGG16).identity()));
    return references.get(recipe, video, diskCache, compress);
  }

  @Override
  public Traversal compressTarget(Video video, Ignored ignored, Progress part) {
    return compressor(ignored, TARGET_KEYS_PER_SECOND)
        .compress(video, options.input().span(), part);
  }

  @Override
  public float[] describe(Mat picture) {
    return extractor(Ignored.NOTHING).describe(picture);
  }

  private DescriptorExtractor extractor(Ignored ignored) {
    Resolution size =
        options.alignment().similarity() == null ? SMALL_DESCRIPTOR : PAPER_DESCRIPTOR;
    return new DescriptorExtractor(get(Architecture.VGG16), size, ignored);
  }

  private Compressor compressor(Ignored ignored, double perSecond) {
    Double similarity = options.alignment().similarity();
    DescriptorExtractor extractor = extractor(ignored);
    return similarity == null
        ? new SampledCompressor(extractor, perSecond, workers)
        : new SimilarityCompressor(extractor, similarity, workers);
  }

  @Override
  public TemporalAligner aligner(Ignored ignored) {
    AlignmentOptions chosen = options.alignment();
    return switch (chosen.aligner()) {
      case GREEDY -> new GreedyAligner(chosen.back(), chosen.front());
      case LOCAL -> new LocalAligner(ignored, workers);
      case SEQUENCE -> new SequenceAligner(literal ? null : dino(), ignored, workers);
    };
  }

  @Override
  public boolean samplesAtCheckpoints() {
    return !literal && options.alignment().similarity() == null;
  }

  @Override
  public PairComparison comparison(Ignored ignored) {
    Network dino = literal ? null : dino();
    Registrar registrar =
        options.alignment().registration() == AlignmentOptions.Registration.NONE
            ? Overlay::asIs
            : literal
                ? new PlainHomography(ignored)
                : new GuardedWarp(
                    ignored, dino, new FeatureCache(diskCache), new FeatureCache(DiskCache.NONE));
    int pixels =
        literal
            ? PairComparison.PAPER_PIXELS
            : Math.max(
                ContrastImage.PIXELS,
                CueExtractor.pixelsFor(options.comparison().scales().sizes().getLast()));
    return new PairComparison(
        registrar, comparator(), new FeatureCache(diskCache), ignored, pixels, workers);
  }

  private FrameComparator comparator() {
    List<Resolution> scales = options.comparison().scales().sizes();
    Fusion fusion =
        scales.size() > 1 ? Fusion.valueOf(options.comparison().fusion().name()) : Fusion.EQUAL;
    double threshold = options.comparison().threshold();
    if (!literal && (network == Architecture.VGG16 || network == Architecture.DINOV2)) {
      CueExtractor cues =
          new CueExtractor(network == Architecture.VGG16 ? get(network) : null, dino());
      return new LearnedComparator(cascade(cues, scales, fusion), threshold);
    }
    return new LiteralComparator(
        new MultiScale(measure(), scales, fusion),
        threshold,
        confirms
            ? new LearnedComparator(
                cascade(new CueExtractor(null, dino()), List.of(CueExtractor.USUAL_SCALE), fusion),
                threshold)
            : null);
  }

  private Cascade cascade(CueExtractor cues, List<Resolution> scales, Fusion fusion) {
    return new Cascade(cues, networks.screeningHead(), networks.head(), scales, fusion);
  }

  @Override
  public Measure measure() {
    return network == null
        ? new ZnccMeasure()
        : new CosineMeasure(
            get(network), network == Architecture.DINOV2 ? Layer.PATCHES : Layer.POOL5);
  }
}
