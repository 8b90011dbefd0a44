package cdetect.video;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.storage.Disk;
import cdetect.testing.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;

class FetcherTest {
  private static final Resolution SMALL = new Resolution(64, 36);
  private static final Video VIDEO = Video.open(Path.of("sample-data/ref.mp4"), 1);
  private static final List<byte[]> PICTURES = new ArrayList<>();
  private static final Timeline TIMELINE = readAll();

  private static Timeline readAll() {
    try (Frames frames = VIDEO.frames(new Span(0, 5))) {
      Timeline.Recorder recorder = frames.record();
      while (frames.next()) {
        PICTURES.add(Pictures.bytes(frames.picture(SMALL)));
      }
      return recorder.finish();
    }
  }

  @Property(seed = "1", tries = 10)
  void anyPlanGivesTheFramesThatReadingInOrderGives(
      @ForAll @net.jqwik.api.constraints.Size(min = 1, max = 8)
          List<@IntRange(max = 149) Integer> plan,
      @ForAll boolean seekable) {
    Timeline timeline =
        seekable
            ? TIMELINE
            : new Timeline(TIMELINE.extent(), TIMELINE.times(), new long[0], new int[0]);
    try (Fetcher fetcher =
        new Fetcher(
            VIDEO,
            timeline,
            FrameCache.EMPTY,
            plan.stream().mapToInt(Integer::intValue).toArray(),
            SMALL)) {
      for (int frame : plan) {
        assertThat(Pictures.bytes(fetcher.next())).isEqualTo(PICTURES.get(frame));
      }
    }
  }

  @Test
  void theAlbumServesItsFramesUnlessTheyAreWantedLarger() {
    FrameCache frameCache =
        new FrameCache(
            Map.of(7, FrameCache.copyOf(new Mat(36, 64, CvType.CV_8UC3, Scalar.all(255)))),
            SMALL.area());
    try (Fetcher small = new Fetcher(VIDEO, TIMELINE, frameCache, new int[] {9, 7, 8}, SMALL);
        Fetcher large =
            new Fetcher(VIDEO, TIMELINE, frameCache, new int[] {7}, new Resolution(128, 72))) {
      assertThat(Pictures.bytes(small.next())).isEqualTo(PICTURES.get(9));
      assertThat(Pictures.bytes(small.next())).containsOnly(-1);
      assertThat(Pictures.bytes(small.next())).isEqualTo(PICTURES.get(8));
      assertThat(Core.mean(large.next()).val[0]).isLessThan(200);
    }
  }

  @Property(seed = "1")
  void namesSortByTheirNumbers(
      @ForAll @LongRange(max = Long.MAX_VALUE) long a,
      @ForAll @LongRange(max = Long.MAX_VALUE) long b) {
    assertThat(
            Integer.signum(
                ImageFolder.sortKey("cam1_" + a + ".png")
                    .compareTo(ImageFolder.sortKey("cam1_" + b + ".png"))))
        .isEqualTo(Long.compare(a, b));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-c:v libx264 -g 6 -bf 2 a.mp4",
        "-c:v libx264 -g 6 -x264-params open-gop=1 a.mkv",
        "-c:v libx265 -x265-params keyint=6:log-level=0 a.mp4"
      })
  void aStartThatIsSoughtGivesTheFramesOfTheWholeVideo(String encoding, @TempDir Path folder)
      throws Exception {
    Programs.ffmpeg(folder, "-f lavfi -i testsrc=s=128x96:r=10:d=4 -pix_fmt yuv420p " + encoding);
    Video video = Video.open(Disk.list(folder).getFirst(), 0);
    List<List<String>> read = new ArrayList<>();
    for (Span span : List.of(Span.ALL, new Span(2.5, 99))) {
      try (Frames frames = video.frames(span)) {
        Timeline.Recorder timeline = frames.record();
        read.add(new ArrayList<>());
        while (frames.next()) {
          read.getLast()
              .add(
                  frames.number()
                      + " "
                      + frames.time()
                      + " "
                      + Arrays.hashCode(frames.pixels(video.size())));
        }
        Timeline whole = timeline.finish();
        read.getLast()
            .add(
                Arrays.toString(whole.stamps())
                    + Arrays.toString(whole.times())
                    + whole.extent().damaged());
      }
    }
    assertThat(read.getLast()).isEqualTo(read.getFirst().subList(25, 41));
    try (FrameSource source = video.source(2.5)) {
      assertThat(source).isInstanceOf(SeekingSource.class);
    }
  }
}
