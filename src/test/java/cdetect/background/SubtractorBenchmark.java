package cdetect.background;

import cdetect.imaging.Ignored;
import cdetect.imaging.OpenCv;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.video.Frames;
import cdetect.video.Video;
import cdetect.work.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Milliseconds per 320x240 frame of each model, with an object in view. */
@State(Scope.Benchmark)
@BenchmarkMode(org.openjdk.jmh.annotations.Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class SubtractorBenchmark {
  @Param({"default", "paper", "mog2"})
  public String model;

  private final List<byte[]> pictures = new ArrayList<>();
  private Subtractor subtractor;
  private int frame;

  @Setup
  public void train() {
    Video video = Video.open(Path.of("sample-data/hall/input.mp4"), 1);
    OpenCv.load();
    WorkingArea area =
        WorkingArea.of(
            new Resolution(320, 240),
            Ignored.NOTHING,
            new Workers(Runtime.getRuntime().availableProcessors()));
    subtractor =
        switch (model) {
          case "paper" -> new LiteralSubtractor(area, false, 0.5, false);
          case "mog2" -> new Mog2Subtractor(area, 0.5);
          default -> new AdaptiveSubtractor(area, 0.5);
        };
    try (Frames frames = video.frames(Span.ALL)) {
      while (frames.next()) {
        pictures.add(frames.pixels(area.size()));
      }
    }
    IntStream.range(0, LiteralSubtractor.SAMPLES).forEach(_ -> apply());
  }

  @Benchmark
  public void apply() {
    frame++;
    subtractor.offer(
        new Frame(frame, frame / 25.0, pictures.get(frame % pictures.size())), (_, _) -> {});
  }
}
