package cdetect.video;

import static cdetect.video.Samples.CLEAN;
import static cdetect.video.Samples.SIZE;
import static cdetect.video.Samples.assertShows;
import static cdetect.video.Samples.open;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.api.InputOptions;
import cdetect.imaging.Pictures;
import cdetect.jobs.Mode;
import cdetect.jobs.Probe;
import cdetect.model.Span;
import cdetect.settings.ConfigFile;
import cdetect.testing.Cli;
import cdetect.testing.Programs;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgcodecs.Imgcodecs;

/** Videos as recorders write them, and as they are after being joined, cut or damaged. */
class RecordingsTest {
  private static final String H264 = "-c:v libx264 -pix_fmt yuv420p -g 10 ";
  private static final String HEVC =
      "-c:v libx265 -pix_fmt yuv420p -x265-params log-level=none:keyint=10:info=0 ";
  private static final int TS_PACKET = 188;

  @TempDir Path temp;

  private Path made(String name, String arguments) throws Exception {
    return Samples.make(temp, name, arguments.strip());
  }

  private Path joined(String... parts) throws Exception {
    Path file = Files.createFile(temp.resolve("joined.ts"));
    for (String part : parts) {
      Files.write(file, Files.readAllBytes(made("part.ts", part)), StandardOpenOption.APPEND);
    }
    return file;
  }

  @ParameterizedTest
  @CsvSource({
    H264 + "," + H264,
    H264 + "," + H264 + "-output_ts_offset 2.2",
    H264 + "-output_ts_offset 500," + H264,
    HEVC + "," + HEVC,
    H264 + "," + H264 + "-mpegts_start_pid 512",
    H264 + "," + HEVC + "-mpegts_start_pid 512 -mpegts_service_id 2 -s 320x192"
  })
  void joinedTransportStreamsAreOneSoundRecording(String first, String second) throws Exception {
    List<Double> times = assertShows(open(joined(first, second)), CLEAN, 6);
    assertThat(times).hasSize(40).isSorted();
    assertThat(times.getLast()).isCloseTo(3.9, within(0.21));
  }

  @Test
  void aPidMayChangeBack() throws Exception {
    String other = H264 + "-mpegts_start_pid 512";
    assertThat(assertShows(open(joined(H264, other, H264)), CLEAN, 6)).hasSize(60);
  }

  @Test
  void aSecondCameraInATransportStreamIsNoContinuation() throws Exception {
    Path file = made("two.ts", "-f lavfi -t 6 -i color=red:r=10 -map 0 -map 1 " + H264);
    assertThat(assertShows(open(file), CLEAN, 4)).hasSize(20);
  }

  @Test
  void aPacketLostFromAKeyFrameIsNoSplice() throws Exception {
    Path file = made("a.ts", HEVC + "-vf noise=alls=4:allf=t -g 1 -x265-params log-level=none");
    byte[] bytes = Files.readAllBytes(file);
    int at = bytes.length / TS_PACKET / 2 * TS_PACKET;
    while (bytes[at + 1] != 1) { // The video's PID, inside a frame.
      at += TS_PACKET;
    }
    System.arraycopy(bytes, at + TS_PACKET, bytes, at, bytes.length - at - TS_PACKET);
    Files.write(file, Arrays.copyOf(bytes, bytes.length - TS_PACKET));
    assertThat(open(file).scan().damaged()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {H264 + "-bf 0", HEVC + "-bf 0", "-c:v mpeg2video -g 10 -q:v 2"})
  void onlyTheLeadBeforeTheFirstKeyFrameIsLost(String codec) throws Exception {
    made("whole.ts", codec);
    Programs.ffmpeg(temp, "-i whole.ts -ss 0.35 -c copy -copyinkf cut.ts");
    try (Frames frames = open(temp.resolve("cut.ts")).frames(Span.ALL)) {
      int sound = 0;
      for (; frames.next(); sound++) {
        assertThat(Samples.difference(frames.picture(SIZE), CLEAN)).isLessThan(6);
      }
      assertThat(sound).isEqualTo(10);
      assertThat(frames.extent().damaged()).hasSize(1);
      assertThat(frames.extent().damaged().getFirst().start()).isZero();
      assertThat(frames.extent().damaged().getFirst().end()).isBetween(0.3, 0.8);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a.avi,-c:v mjpeg -q:v 4,false",
    "a.mp4," + HEVC + "-preset ultrafast,false",
    "a.mp4," + HEVC + "-preset ultrafast,true",
    "a.hevc," + HEVC + "-preset ultrafast,false"
  })
  void damageThatADecoderDoesNotFlagIsPassedOver(String name, String codec, boolean zeros)
      throws Exception {
    Path file = made(name, "-s 960x576 -crf 12 " + codec);
    byte[] whole = Files.readAllBytes(file);
    assertThat(assertShows(open(file), CLEAN, 6)).hasSize(20);
    Random random = new Random(1);
    for (int percent = 4; percent < 16; percent += 2) {
      byte[] bytes = whole.clone();
      byte[] noise = new byte[1024];
      if (!zeros) {
        random.nextBytes(noise);
      }
      System.arraycopy(noise, 0, bytes, bytes.length / 100 * percent, noise.length);
      try (Frames frames = open(Files.write(file, bytes)).frames(Span.ALL)) {
        while (frames.next()) {
          assertThat(Samples.difference(frames.picture(SIZE), CLEAN)).isLessThan(6);
        }
        assertThat(frames.extent().damaged()).hasSize(1);
        assertThat(frames.extent().damaged().getFirst().end()).isLessThan(1.15);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-f lavfi -t 2 -i color=red:r=10:s=40x24 -map 1 -map 0",
        "-f lavfi -t 0.1 -i color=red:r=10 -map 1 -map 0",
        "-f lavfi -t 2 -i color=red:r=10:s=120x72 -map 1 -map 0 -disposition:0 0 -disposition:1 default"
      })
  void aThumbnailTrackIsPassedOver(String tracks) throws Exception {
    assertThat(assertShows(open(made("a.mp4", tracks)), CLEAN, 4)).hasSize(20);
  }

  @Test
  void theContainersCropIsApplied() throws Exception {
    Path file = made("a.mov", "-vf pad=200:120:20:12 " + H264);
    // A clean aperture goes into the sample entry, and each box around it grows.
    ByteBuffer clap = ByteBuffer.allocate(40).putInt(40).put("clap".getBytes(ISO_8859_1));
    clap.asIntBuffer().put(new int[] {160, 1, 96, 1, 0, 1, 0, 1});
    ByteBuffer movie = ByteBuffer.wrap(Files.readAllBytes(file));
    String text = new String(movie.array(), ISO_8859_1);
    int at = text.lastIndexOf("moov");
    for (String box : List.of("moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1")) {
      at = text.indexOf(box, at);
      movie.putInt(at - 4, movie.getInt(at - 4) + clap.capacity());
    }
    Samples.insert(Files.write(file, movie.array()), text.indexOf("avcC", at) - 4, clap.array());
    assertThat(open(file).size()).isEqualTo(SIZE);
    assertThat(assertShows(open(file), CLEAN, 4)).hasSize(20);
  }

  @ParameterizedTest
  @CsvSource({"1280:720,bt709", "640:480,bt601"})
  void untaggedColoursAreReadAsPlayersReadThem(String size, String matrix) throws Exception {
    String filter = "drawbox=c=red:t=fill,format=rgb24,scale=" + size + ":out_color_matrix=";
    Path file = made("a.y4m", "-frames:v 1 -pix_fmt yuv420p -vf " + filter + matrix);
    try (Frames frames = open(file).frames(Span.ALL)) {
      assertThat(frames.next()).isTrue();
      assertThat(Core.mean(frames.picture(SIZE)).val)
          .containsExactly(new double[] {0, 0, 255, 0}, within(6.0));
    }
  }

  @Test
  void aNarrowBandOf16BitsIsStretchedTheSameWayInEveryFrame() throws Exception {
    Rect warm = new Rect(0, 0, 30, 30);
    Rect rest = new Rect(40, 0, 120, 96);
    Path folder = Files.createDirectory(temp.resolve("folder"));
    Mat counts = new Mat();
    Pictures.grey(CLEAN).convertTo(counts, CvType.CV_16U, 1, 7_500);
    for (int i = 0; i < 3; i++) {
      Imgcodecs.imwrite(folder.resolve(i + ".png").toString(), counts);
      counts.submat(warm).setTo(new Scalar(7_900));
    }
    Programs.ffmpeg(temp, "-i folder/%d.png -c:v ffv1 thermal.mkv");
    for (Path input : List.of(folder, temp.resolve("thermal.mkv"))) {
      try (Frames frames = open(input).frames(Span.ALL)) {
        frames.next();
        Mat before = frames.picture(SIZE);
        frames.next();
        Mat after = frames.picture(SIZE);
        Core.MinMaxLocResult range = Core.minMaxLoc(Pictures.grey(before));
        assertThat(range.maxVal - range.minVal).isGreaterThan(50);
        assertThat(Samples.difference(after.submat(rest), before.submat(rest))).isZero();
        assertThat(Samples.difference(after.submat(warm), before.submat(warm))).isGreaterThan(80);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"a.h264," + H264, "a.mjpeg,-c:v mjpeg"})
  void aRawStreamTakesItsRateFromAConfiguration(String name, String codec) throws Exception {
    Path toml = Files.writeString(temp.resolve("a.toml"), "fps = 40.0\nend = 10.0");
    InputOptions options = ConfigFile.read(toml, Mode.RUN.settings()).bind(InputOptions.DEFAULTS);
    assertThat(options.span().end()).isEqualTo(10);
    assertThat(Probe.of(made(name, codec), new Probe.Rate(options.fps())).duration())
        .isEqualTo(0.5);
  }

  @Test
  void aRateIsRefusedWhereItHasNoEffect() throws Exception {
    Cli.run("probe", made("a.mp4", H264), "--fps", "5").expectFailure(2, "--fps");
    Cli.run("probe", temp.resolve("clean.png"), "--fps", "5").expectFailure(2, "--fps");
  }
}
