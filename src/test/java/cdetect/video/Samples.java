package cdetect.video;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.model.Words;
import cdetect.testing.Programs;
import cdetect.testing.Scenes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.Mat;

/** Makes files from one clean picture, and checks what is read from them against it. */
final class Samples {
  static final Resolution SIZE = new Resolution(160, 96);
  static final Mat CLEAN = Scenes.texture(1, SIZE);
  static final String SOURCE = "-loop 1 -framerate 10 -t 2 -i clean.png ";

  private Samples() {}

  /** Encodes 20 frames of the clean picture, with ffmpeg's arguments. */
  static Path make(Path folder, String name, String arguments) throws Exception {
    Scenes.still(folder.resolve("clean.png"), CLEAN);
    Programs.ffmpeg(folder, SOURCE + arguments + " " + name);
    return folder.resolve(name);
  }

  static Video open(Path file) {
    return Video.open(file, Video.OWN_RATE);
  }

  static Path insert(Path file, int at, byte[] added) throws IOException {
    byte[] old = Files.readAllBytes(file);
    byte[] bytes = Arrays.copyOf(old, old.length + added.length);
    System.arraycopy(added, 0, bytes, at, added.length);
    System.arraycopy(old, at, bytes, at + added.length, old.length - at);
    return Files.write(file, bytes);
  }

  /** The mean difference in brightness. */
  static double difference(Mat picture, Mat expected) {
    return Core.norm(Pictures.grey(picture), Pictures.grey(expected), Core.NORM_L1)
        / expected.total();
  }

  /** Checks each frame's brightness against a picture, and returns the frames' times. */
  static List<Double> assertShows(Video video, Mat expected, double tolerance) {
    List<Double> times = new ArrayList<>();
    try (Frames frames = video.frames(Span.ALL)) {
      while (frames.next()) {
        times.add(Words.round(frames.time()));
        assertThat(difference(frames.picture(Pictures.resolution(expected)), expected))
            .isLessThan(tolerance);
      }
      assertThat(frames.extent().damaged()).isEmpty();
    }
    return times;
  }
}
