package cdetect.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.Device;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.Shape;
import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.storage.Build;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A small U-Net that turns a pair's cues into chances of change. Its weights ship with cdetect;
 * {@code models/README.md} describes it. Several threads may call it at once.
 */
public final class Head implements AutoCloseable {
  /**
   * Each cell's chance of three things.
   *
   * @param added that the target shows something there that the reference lacks
   * @param removed the reverse
   * @param boundary that two changed objects touch there
   */
  public record Chances(Grid added, Grid removed, Grid boundary) {
    /** Makes each of the three maps alike, given the way to pick that kind from other chances. */
    public static Chances of(Function<Function<Chances, Grid>, Grid> make) {
      return new Chances(
          make.apply(Chances::added), make.apply(Chances::removed), make.apply(Chances::boundary));
    }
  }

  private final Graph graph;
  private final List<String> inputs;
  private final int threads;

  Head(String name, int threads) {
    Torch.start();
    this.threads = threads;
    graph = new Graph(name, Device.cpu());
    inputs =
        new String(Build.resource("/cdetect/network/" + name + "-cues.txt"), UTF_8)
            .lines()
            .toList();
  }

  /**
   * Takes cues of one size by name. Those that are withheld count as 0, as they did in training.
   */
  public Chances predict(Map<String, Grid> cues, Resolution grid) {
    float[] planes = new float[inputs.size() * grid.area()];
    cues.forEach((name, cue) ->
        System.arraycopy(cue.values(), 0, planes, inputs.indexOf(name) * grid.area(), grid.area()));
    Torch.configureThread(threads);
    float[] chances =
        graph.call(
            "forward",
            tensors ->
                new NDList(
                    tensors.create(
                        planes, new Shape(1, inputs.size(), grid.height(), grid.width()))),
            result -> result.head().toFloatArray());
    List<Grid> maps =
        IntStream.range(0, 3)
            .mapToObj(k ->
                new Grid(grid, Arrays.copyOfRange(chances, k * grid.area(), (k + 1) * grid.area())))
            .toList();
    return new Chances(maps.get(0), maps.get(1), maps.get(2));
  }

  @Override
  public void close() {
    graph.close();
  }
}
