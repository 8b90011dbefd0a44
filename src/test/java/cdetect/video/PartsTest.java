package cdetect.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.coverage.RecordingGaps;
import cdetect.model.Span;
import cdetect.storage.Disk;
import cdetect.testing.Cli;
import cdetect.testing.Programs;
import cdetect.testing.Scenes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Core;
import org.opencv.core.Mat;

class PartsTest {
  @TempDir Path temp;

  private Path folder() {
    return Disk.createFolder(temp.resolve("card"));
  }

  /** Four seconds of one grey. */
  private void film(String name, int grey, String options) throws Exception {
    Programs.ffmpeg(
        folder(),
        "-f lavfi -i color=0x%02x%1$02x%1$02x:s=128x96:r=5:d=4 -c:v libx264 -g 5 -pix_fmt yuv420p %s"
            .formatted(grey, (options + " " + name).strip()));
  }

  private static String at(int second) {
    return "-metadata creation_time=2027-01-04T23:10:%02dZ".formatted(second);
  }

  private Timeline read(List<Long> greys) {
    try (Frames frames = Samples.open(folder()).frames(Span.ALL)) {
      Timeline.Recorder timeline = frames.record();
      while (frames.next()) {
        greys.add(grey(frames.picture(Samples.SIZE)));
      }
      return timeline.finish();
    }
  }

  private static long grey(Mat picture) {
    return Math.round(Core.mean(picture).val[1] / 50) * 50;
  }

  @Test
  void goProChaptersAreOneRecordingWithoutTheirSidecars() throws Exception {
    film("GOPR0113.MP4", 50, at(0));
    film("GP010113.MP4", 100, at(0));
    film("GOPR0114.MP4", 150, at(8));
    film("GOPR0113_proxy.mp4", 250, "-s 64x48");
    Scenes.still(folder().resolve("GOPR0113.png"), Samples.CLEAN);
    Files.writeString(folder().resolve("GOPR0113.LRV"), "");
    List<Long> greys = new ArrayList<>();
    Timeline timeline = read(greys);
    assertThat(greys).hasSize(60).isSorted().endsWith(150L);
    assertThat(timeline.extent().span().end()).isCloseTo(12, within(1e-6));
    assertThat(Samples.open(folder()).recordedAt()).isEqualTo("2027-01-04T23:10:00Z");
    try (Fetcher fetcher =
        new Fetcher(
            Samples.open(folder()),
            timeline,
            FrameCache.EMPTY,
            new int[] {59, 20, 19, 47},
            Samples.SIZE)) {
      assertThat(Stream.generate(fetcher::next).limit(4).map(PartsTest::grey))
          .containsExactly(150L, 100L, 50L, 150L);
    }
  }

  @Test
  void recordedTimesGiveTheOrderAHoleAndAnOverlap() throws Exception {
    film("c.mp4", 50, at(0));
    film("b.mp4", 100, "-metadata creation_time=2027-01-04T23:10:02.4Z -f matroska");
    film("a.mp4", 150, at(20));
    List<Long> greys = new ArrayList<>();
    Timeline timeline = read(greys);
    assertThat(greys).hasSize(52).isSorted();
    assertThat(RecordingGaps.in(timeline.times()))
        .singleElement()
        .matches(gap -> Math.abs(gap.length() - 13.6) < 0.01);
  }

  @Test
  void aSkippedNumberIsAHoleAndAnUnreadableFileIsDamage() throws Exception {
    film("part1.mp4", 50, "");
    film("part3.mp4", 100, "");
    Files.writeString(folder().resolve("part4.mp4"), "cut off");
    Timeline timeline = read(new ArrayList<>());
    assertThat(RecordingGaps.in(timeline.times()))
        .singleElement()
        .matches(gap -> Math.abs(gap.length() - 4) < 0.01);
    assertThat(timeline.extent().damaged())
        .singleElement()
        .matches(span -> Math.abs(span.start() - 12) < 0.01);
  }

  @Test
  void videosAndOtherImagesAreRefusedWithBothCounts() throws Exception {
    film("a.mp4", 50, "");
    Scenes.still(folder().resolve("b.png"), Samples.CLEAN);
    Cli.run("probe", folder()).expectFailure(3, "1 video and 1 image");
  }
}
