package cdetect.batch;

import cdetect.evaluation.Metrics;
import cdetect.evaluation.PaperTables;
import cdetect.evaluation.Table;
import cdetect.jobs.Mode;
import cdetect.report.ResultFolder;
import cdetect.settings.Options;
import cdetect.storage.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The jobs that {@code --tables} needs, and the tables from their results. */
record TableRuns(List<Entry> clips) {
  private static final Options PAPER =
      Options.NONE
          .with("preset", "paper")
          .with("method", "kde")
          .with("masks", "none")
          .with("morphology", "false");

  /** The columns of Tavakkoli et al.'s Table 1. */
  private static final Map<String, Options> METHODS =
      new TreeMap<>(
          Map.of(
              "paper",
              PAPER,
              "paper-morphology",
              PAPER.with("morphology", "true"),
              "diagonal",
              PAPER.with("method", "diagonal"),
              "mog2",
              PAPER.with("method", "mog2")));

  /** The clips, followed by each fixed-camera one again for each method. */
  List<Entry> entries() {
    return Stream.concat(
            clips.stream()
                .map(clip ->
                    new Entry(
                        clip.name(),
                        clip.mode(),
                        clip.inputs().with("tables", "true"),
                        clip.config())),
            clips.stream()
                .filter(clip -> clip.mode() == Mode.BACKGROUND)
                .flatMap(clip ->
                    METHODS.entrySet().stream()
                        .map(method ->
                            new Entry(
                                name(method.getKey(), clip),
                                clip.mode(),
                                method.getValue().over(clip.inputs()),
                                clip.config()))))
        .toList();
  }

  private static String name(String method, Entry clip) {
    return "tables/" + method + "/" + clip.name();
  }

  /** Takes the metrics of the jobs that finished, by name. */
  List<Table> tables(Path out, Map<String, JsonNode> metrics) {
    Map<String, Map<String, Number>> cells = new LinkedHashMap<>();
    Set<String> conditions = new LinkedHashSet<>();
    for (Entry clip : clips) {
      Map<String, Number> own = cells.computeIfAbsent(clip.name(), _ -> new LinkedHashMap<>());
      BiConsumer<String, String> addOverlap =
          (column, job) ->
              Optional.ofNullable(metrics.get(job))
                  .map(found -> found.get("iou"))
                  .map(JsonNode::numberValue)
                  .ifPresent(iou -> own.put("1||" + column, iou));
      addOverlap.accept("as run", clip.name());
      METHODS.keySet().forEach(method -> addOverlap.accept(method, name(method, clip)));
      JsonNode found = metrics.get(clip.name());
      if (found != null && clip.mode() == Mode.RUN) {
        own.putAll(Metrics.flat(found.path(Metrics.TABLES)));
        JsonNode settings =
            Json.read(out.resolve(clip.name()).resolve(ResultFolder.REPORT), JsonNode.class)
                .path("settings");
        conditions.add(
            "Tc "
                + settings.path("similarity").asString("none (a steady rate)")
                + ", network "
                + settings.path("network").asString("none")
                + " in "
                + settings.path("precision").asString(""));
      }
    }
    return PaperTables.of(cells, String.join(" or ", conditions));
  }
}
