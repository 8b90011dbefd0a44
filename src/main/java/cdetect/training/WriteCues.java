package cdetect.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.network.Architecture;
import cdetect.network.Backend;
import cdetect.network.FeatureCache;
import cdetect.network.ModelFolder;
import cdetect.network.Networks;
import cdetect.network.Precision;
import cdetect.network.Processor;
import cdetect.route.comparison.CueExtractor;
import cdetect.route.comparison.Cues;
import cdetect.route.comparison.Pair;
import cdetect.route.spatial.GuardedWarp;
import cdetect.route.spatial.Overlay;
import cdetect.route.spatial.Registrar;
import cdetect.storage.Disk;
import cdetect.storage.DiskCache;
import cdetect.storage.Json;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.opencv.core.Point;
import org.opencv.imgcodecs.Imgcodecs;

/**
 * Registers each training pair of a folder as a run would, and writes its cues beside it.
 *
 * <p>{@code N.cues} is a line of JSON with the grid and the cues' names, and then a plane of
 * little-endian float16 for each cue. Two more planes say where each cell lies in the target, as
 * shares of its width and height. {@code N.screening} is the same for the screening head. A pair
 * that cannot be registered gets empty files.
 */
public record WriteCues(Registrar registrar, CueExtractor extractor, Workers workers) {
  private static final String TARGET = "-target.jpg";

  /** The argument is the folder that {@code draw_pairs.py} has filled. */
  public static void main(String[] arguments) {
    OpenCv.load();
    List<String> stems =
        Disk.list(Path.of(arguments[0])).stream()
            .map(Path::toString)
            .filter(name -> name.endsWith(TARGET))
            .map(name -> name.substring(0, name.length() - TARGET.length()))
            .filter(stem -> !Files.exists(Path.of(stem + ".cues")))
            .sorted()
            .toList();
    Backend backend = new Backend(ModelFolder.cache(), Precision.AUTO, Processor.CPU);
    try (Networks networks = new Networks(1);
        Workers workers = new Workers(Runtime.getRuntime().availableProcessors())) {
      WriteCues writer =
          new WriteCues(
              new GuardedWarp(Ignored.NOTHING),
              new CueExtractor(
                  networks.get(Architecture.VGG16, backend, Progress.SILENT),
                  networks.get(Architecture.DINOV2, backend, Progress.SILENT)),
              workers);
      workers.forEach(stems.size(), i -> writer.write(stems.get(i)));
    }
  }

  private void write(String stem) {
    try (Mats mats = new Mats();
        Overlay overlay =
            registrar.registerForComparison(
                mats.own(Pictures.read(Path.of(stem + "-reference.jpg"), Imgcodecs.IMREAD_COLOR)),
                mats.own(Pictures.read(Path.of(stem + TARGET), Imgcodecs.IMREAD_COLOR)))) {
      Pair pair = new Pair(overlay, new FeatureCache(DiskCache.NONE), workers);
      BiConsumer<String, BiFunction<Pair, Resolution, CueExtractor.Extracted>> write =
          (suffix, cues) ->
              Disk.write(
                  Path.of(stem + suffix),
                  overlay.confidence() == 0
                      ? new byte[0]
                      : encoded(cues.apply(pair, CueExtractor.USUAL_SCALE).cues(), overlay));
      write.accept(".screening", extractor::forScreening);
      write.accept(".cues", extractor::extract);
    }
  }

  private static byte[] encoded(Cues cues, Overlay overlay) {
    List<Grid> planes = new ArrayList<>(cues.maps().values());
    planes.add(positions(overlay, cues.grid(), point -> point.x));
    planes.add(positions(overlay, cues.grid(), point -> point.y));
    return encoded(Json.line(Map.of("grid", cues.grid(), "cues", cues.maps().keySet())), planes);
  }

  private static Grid positions(Overlay overlay, Resolution grid, ToDoubleFunction<Point> axis) {
    return Grid.of(grid, cell -> axis.applyAsDouble(overlay.projection().centre(cell, grid)));
  }

  private static byte[] encoded(String header, List<Grid> planes) {
    byte[] line = (header + "\n").getBytes(UTF_8);
    ByteBuffer bytes =
        ByteBuffer.allocate(
                line.length + Short.BYTES * planes.size() * planes.getFirst().size().area())
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(line);
    for (Grid plane : planes) {
      for (float value : plane.values()) {
        bytes.putShort(Float.floatToFloat16(value));
      }
    }
    return bytes.array();
  }
}
