package cdetect.jobs;

import static java.util.Objects.requireNonNull;

import cdetect.api.ComparisonOptions;
import cdetect.api.Preset;
import cdetect.api.RouteOptions;
import cdetect.api.Scales;
import cdetect.evaluation.PixelGrid;
import cdetect.evaluation.TableScores;
import cdetect.evaluation.Truth;
import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.model.Match;
import cdetect.model.Resolution;
import cdetect.model.Words;
import cdetect.network.FeatureCache;
import cdetect.route.RoutePipeline;
import cdetect.route.comparison.Measure;
import cdetect.route.comparison.Pair;
import cdetect.route.comparison.ZnccMeasure;
import cdetect.route.compression.Traversal;
import cdetect.route.temporal.LocalAligner;
import cdetect.storage.DiskCache;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One clip's part of Watanabe et al.'s tables. Each pair of frames is registered and described once
 * for all of them.
 */
record TableStudy(RouteOptions options, RoutePipeline.Result result, Progress progress) {

  private static final List<Resolution> ZNCC_SCALES =
      List.of(
          new Resolution(20, 11),
          new Resolution(40, 22),
          new Resolution(80, 45),
          new Resolution(160, 90),
          new Resolution(320, 180));

  Map<String, Double> run(Truth truth) {
    Traversal reference = result.reference();
    Traversal target = result.target();
    List<Match> estimated =
        result.frames().stream()
            .map(frame -> new Match(frame.match().target(), frame.place()))
            .toList();
    Workers workers = result.stages().workers();
    Ignored ignored =
        Ignored.of(options.input().ignore(), options.input().only(), target.video().size());
    TableScores scores = new TableScores(truth);
    int[] keys = reference.keyNumbers();
    if (truth.alignment() != null) {
      progress.begin("Aligning by quads", estimated.size());
      scores.addAlignment(Words.of(options.alignment().aligner()), estimated, keys);
      scores.addAlignment(
          "local",
          new LocalAligner(ignored, workers).align(reference, target, progress).matches(),
          keys);
    }
    Set<Match> found = new LinkedHashSet<>(estimated);
    Set<Match> right =
        truth.alignment() == null
            ? Set.of()
            : estimated.stream()
                .map(match -> scores.trueMatch(match.target(), keys))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    BiConsumer<Match, TableScores.Maps> add =
        (match, maps) -> {
          if (found.contains(match)) {
            scores.addEstimated(match.target(), maps);
          }
          if (right.contains(match)) {
            scores.addTrue(match.target(), maps);
          }
          progress.reached(match.target());
        };
    Map<Boolean, List<Match>> matched =
        Stream.concat(found.stream(), right.stream())
            .distinct()
            .sorted(Comparator.comparingInt(Match::target))
            .collect(Collectors.partitioningBy(match -> match.reference() != null));
    progress.begin("Measuring for the tables", truth.frames());
    result
        .stages()
        .comparison(ignored)
        .<Map.Entry<Match, TableScores.Maps>>forEachOverlay(
            reference,
            target,
            requireNonNull(matched.get(true)),
            (match, overlay) ->
                Map.entry(
                    match, maps(new Pair(overlay, new FeatureCache(DiskCache.NONE), workers))),
            pair -> add.accept(pair.getKey(), pair.getValue()));
    requireNonNull(matched.get(false)).forEach(match -> add.accept(match, maps(null)));
    return scores.cells(estimated.size() / target.timeline().extent().span().length());
  }

  /** Without a pair, nothing was compared and every map is 0. */
  private TableScores.Maps maps(@Nullable Pair pair) {
    Map<String, Map<Resolution, Grid>> maps = new LinkedHashMap<>();
    ComparisonOptions chosen = options.comparison();
    if (chosen.method() == ComparisonOptions.Method.VGG) {
      Scales scales =
          (options.preset() == Preset.PAPER ? chosen : ComparisonOptions.PAPER).scales();
      maps.put(
          Words.of(chosen.network()), byScale(pair, result.stages().measure(), scales.sizes()));
    }
    maps.put("zncc", byScale(pair, new ZnccMeasure(), ZNCC_SCALES));
    return new TableScores.Maps(
        pair == null ? new Grid(PixelGrid.SIZE) : pair.valid(PixelGrid.SIZE), maps);
  }

  private static Map<Resolution, Grid> byScale(
      @Nullable Pair pair, Measure measure, List<Resolution> scales) {
    Map<Resolution, Grid> maps = new LinkedHashMap<>();
    scales.forEach(scale ->
        maps.put(
            scale,
            pair == null
                ? new Grid(PixelGrid.SIZE)
                : measure.between(pair, scale).resizedToNearest(PixelGrid.SIZE)));
    return maps;
  }
}
