package cdetect.network;

import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.model.Words;
import cdetect.testing.Scenes;
import cdetect.work.Progress;
import java.util.stream.LongStream;
import org.opencv.core.Mat;

/** Prints milliseconds per 512x288 frame through VGG16, for scripts/benchmark_network.py. */
public final class NetworkBenchmark {
  private NetworkBenchmark() {}

  /** The argument is the number of threads. */
  public static void main(String[] arguments) {
    Mat picture = Scenes.texture(1, new Resolution(512, 288));
    try (Networks networks = new Networks(Integer.parseInt(arguments[0]))) {
      for (Precision precision : Precision.values()) {
        try {
          Network network =
              networks.get(
                  Architecture.VGG16,
                  new Backend(ModelFolder.cache(), precision, Processor.CPU),
                  Progress.SILENT);
          long[] times =
              LongStream.range(0, 15).map(_ -> time(network, picture)).sorted().toArray();
          System.out.println(Words.of(precision) + " " + times[times.length / 2] / 1e6);
        } catch (Failure refused) {
          System.err.println(refused.getMessage());
        }
      }
    }
  }

  private static long time(Network network, Mat picture) {
    long start = System.nanoTime();
    network.features(picture, Layer.POOL5);
    return System.nanoTime() - start;
  }
}
