package cdetect.route.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Ignored;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.network.Architecture;
import cdetect.network.Backend;
import cdetect.network.ModelFolder;
import cdetect.network.Networks;
import cdetect.network.Precision;
import cdetect.network.Processor;
import cdetect.route.compression.DescriptorExtractor;
import cdetect.route.compression.SampledCompressor;
import cdetect.route.compression.Traversal;
import cdetect.testing.Scenes;
import cdetect.video.Video;
import cdetect.work.Progress;
import cdetect.work.Workers;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Mat;

class RelocaliserTest {
  private static final Networks NETWORKS = new Networks(1);
  private static final Backend BACKEND =
      new Backend(ModelFolder.cache(), Precision.AUTO, Processor.CPU);
  private static final Workers WORKERS = new Workers(2);

  /** The target is this much faster than the reference, and leaves the hall at this frame. */
  private static final double SPEED = 1.4;

  private static final int LEAVES = 30;

  @TempDir static Path temp;
  private static Traversal reference;
  private static Traversal target;

  @BeforeAll
  static void film() {
    Scenes hall = new Scenes(1);
    Scenes elsewhere = new Scenes(2);
    reference = pass("ref", 50, 4, i -> hall.view(Scenes.Looking.SIDEWAYS, 2 + 0.04 * i, 0));
    target =
        pass(
            "target",
            50,
            2,
            i ->
                (i < LEAVES ? hall : elsewhere)
                    .view(Scenes.Looking.SIDEWAYS, 2 + 0.04 * SPEED * i, 0.1));
  }

  @AfterAll
  static void close() {
    WORKERS.close();
    NETWORKS.close();
  }

  @Test
  void findsTheRouteWithoutCornersAndWhereItIsLeft() {
    Trajectory found = recover(offRoute(0));
    for (int key = 0; key < target.keys().size(); key++) {
      int frame = target.keys().get(key).number();
      assertThat(found.onRoute().get(key)).as("frame %d", frame).isEqualTo(frame < LEAVES);
      if (frame < LEAVES) {
        assertThat(found.path()[key]).isCloseTo(SPEED * frame / Scenes.FPS, within(0.25));
      }
    }
  }

  @Test
  void whatPlentyOfCornersRejectedStaysRejected() {
    Trajectory rejected = offRoute(50);
    assertThat(recover(rejected)).isSameAs(rejected);
  }

  @Test
  void segmentationFindsTheBestOfAllLabellings() {
    Random random = new Random(1);
    for (int round = 0; round < 100; round++) {
      double[] gains = random.doubles(8, -1, 1).toArray();
      double best =
          IntStream.range(0, 1 << gains.length)
              .mapToDouble(bits -> worth(BitSet.valueOf(new long[] {bits}), gains))
              .max()
              .orElseThrow();
      assertThat(worth(Segmentation.best(gains, 0.4), gains)).isCloseTo(best, within(1e-9));
    }
  }

  private static double worth(BitSet on, double[] gains) {
    return on.stream().mapToDouble(i -> gains[i] - (on.get(i + 1) ? 0 : 2 * 0.4)).sum();
  }

  private static Trajectory offRoute(int support) {
    int count = target.keys().size();
    PositionEstimate[] estimates = new PositionEstimate[count];
    Arrays.fill(estimates, new PositionEstimate(0, 1, support));
    return new Trajectory(new double[count], estimates, new BitSet());
  }

  private static Trajectory recover(Trajectory first) {
    return new Relocaliser(
            reference,
            target,
            NETWORKS.get(Architecture.DINOV2, BACKEND, Progress.SILENT),
            Ignored.NOTHING,
            WORKERS)
        .recover(first);
  }

  private static Traversal pass(String name, int frames, int perSecond, IntFunction<Mat> frame) {
    DescriptorExtractor extractor =
        new DescriptorExtractor(
            NETWORKS.get(Architecture.VGG16, BACKEND, Progress.SILENT),
            new Resolution(160, 96),
            Ignored.NOTHING);
    Video video = Video.open(Scenes.video(temp.resolve(name + ".mp4"), frames, frame), 1);
    return new SampledCompressor(extractor, perSecond, WORKERS)
        .compress(video, Span.ALL, Progress.SILENT);
  }
}
