package cdetect.video;

import static cdetect.video.Samples.CLEAN;
import static cdetect.video.Samples.SIZE;
import static cdetect.video.Samples.SOURCE;
import static cdetect.video.Samples.assertShows;
import static org.assertj.core.api.Assertions.assertThat;

import cdetect.storage.Disk;
import cdetect.testing.Cli;
import cdetect.testing.Programs;
import cdetect.testing.Scenes;
import cdetect.testing.StandInHub;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as cameras save them must read as the clean picture that they were made from. */
class FormatsTest {
  private static final String HDR =
      "-vf zscale=tin=bt709:pin=bt709:min=gbr:rin=full:p=bt2020:m=bt2020nc:r=limited:npl=203:t=";

  @TempDir Path temp;

  @BeforeEach
  void drawTheCleanPicture() {
    Scenes.still(temp.resolve("clean.png"), CLEAN);
  }

  private Video made(String name, String arguments) throws Exception {
    return Samples.open(Samples.make(temp, name, arguments));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "late.ts|-c:v libx264 -pix_fmt yuv420p -output_ts_offset 500|160x96|4",
        "wide.mp4|-vf scale=80:96,setsar=2|160x96|5",
        "odd.mkv|-vf scale=161:97,setsar=1 -c:v ffv1|161x97|4",
        "ten.mp4|-pix_fmt yuv420p10le|160x96|4",
        "full.mp4|-pix_fmt yuvj420p|160x96|4",
        "grey.mkv|-pix_fmt gray -c:v ffv1|160x96|4",
        "mjpeg.avi|-c:v mjpeg -q:v 2|160x96|4",
        "interlaced.mp4|-pix_fmt yuv420p -flags +ildct+ilme -top 1|160x96|4",
        "vp9.webm|-pix_fmt yuv420p|160x96|4",
        "sound.mov|-f lavfi -t 5 -i sine -map 1 -map 0 -timecode 01:00:00:00|160x96|4",
        "sound.mkv|-f lavfi -t 5 -i sine -map 1 -map 0|160x96|4",
        "cover.mp4|-f lavfi -t 0.1 -i color=red:r=10 -map 1 -map 0 -c:v:0 mjpeg -disposition:v:0 attached_pic|160x96|4",
        "pq.mkv|" + HDR + "smpte2084,format=yuv420p10le|160x96|7",
        "hlg.mkv|" + HDR + "arib-std-b67,format=yuv420p10le|160x96|7"
      })
  void aVideoReadsAsTheCleanOne(String name, String arguments, String size, double tolerance)
      throws Exception {
    Video video = made(name, arguments);
    assertThat(video.size()).hasToString(size);
    assertThat(assertShows(video, CLEAN, tolerance)).hasSize(20).startsWith(0.0).endsWith(1.9);
  }

  @Test
  void timesFollowTheTimestampsNotTheDeclaredRate() throws Exception {
    assertThat(
            assertShows(
                made(
                    "variable.mkv",
                    "-vf setpts=N*N/10/TB -vsync passthrough -frames:v 5 -c:v ffv1"),
                CLEAN,
                4))
        .containsExactly(0.0, 0.1, 0.4, 0.9, 1.6);
  }

  /**
   * The display matrix's a, b, c and d, and the filter that stores a picture which it makes
   * upright.
   */
  @ParameterizedTest
  @CsvSource({
    "0,1,-1,0,transpose=cclock",
    "0,-1,1,0,transpose=clock",
    "-1,0,0,-1,'hflip,vflip'",
    "-1,0,0,1,hflip",
    "0,1,1,0,transpose=cclock_flip"
  })
  void rotationAndMirroringAreApplied(int a, int b, int c, int d, String stored) throws Exception {
    Path file = made("turned.mp4", "-vf " + stored).path();
    byte[] bytes = Files.readAllBytes(file);
    int matrix = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("tkhd") + 44;
    Files.write(
        file,
        ByteBuffer.wrap(bytes)
            .putInt(matrix, a << 16)
            .putInt(matrix + 4, b << 16)
            .putInt(matrix + 12, c << 16)
            .putInt(matrix + 16, d << 16)
            .array());
    assertThat(Video.open(file, 1).size()).isEqualTo(SIZE);
    assertShows(Video.open(file, 1), CLEAN, 4);
  }

  @Test
  void aResolutionMayChangeMidStream() throws Exception {
    Path joined = made("a.h264", "-pix_fmt yuv420p").path();
    Files.write(
        joined,
        Files.readAllBytes(made("b.h264", "-pix_fmt yuv420p -s 320x192").path()),
        StandardOpenOption.APPEND);
    assertThat(assertShows(Samples.open(joined), CLEAN, 4)).hasSize(40).endsWith(3.9);
  }

  @Test
  void aFolderTakesAnyImagesAndPassesOverClutter() throws Exception {
    Path folder = Disk.createFolder(temp.resolve("folder"));
    made("folder/1.PNG", "-frames:v 1 -pix_fmt rgb48be");
    made("folder/2.png", "-frames:v 1 -pix_fmt rgba");
    Path photo = made("folder/10.JPG", "-frames:v 1 -vf transpose=cclock -q:v 2").path();
    byte[] jpeg = Files.readAllBytes(photo);
    byte[] turnedRight =
        HexFormat.of()
            .parseHex(
                "ffd8ffe100224578696600004d4d002a00000008000101120003000000010006000000000000");
    Files.write(
        photo,
        ByteBuffer.allocate(turnedRight.length + jpeg.length - 2)
            .put(turnedRight)
            .put(jpeg, 2, jpeg.length - 2)
            .array());
    for (String clutter : List.of(".DS_Store", "._1.jpg", "Thumbs.db")) {
      Files.writeString(folder.resolve(clutter), "clutter");
    }
    assertThat(assertShows(Video.open(folder, 2), CLEAN, 4)).containsExactly(0.0, 0.5, 1.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b é 巡回.png", "frame%d.png", "http:x.png", "-dash.png", "@file.png"})
  @DisabledOnOs(OS.WINDOWS)
  void anyNameIsJustAName(String name) {
    assertThat(assertShows(Video.open(Scenes.still(temp.resolve(name), CLEAN), 1), CLEAN, 1))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n%s/a.ts\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile %s/a.ts\n"
      })
  void noPlaylistOpensAConnection(String playlist) throws IOException {
    try (StandInHub server = new StandInHub(new byte[1], StandInHub.Manner.REFUSES)) {
      Cli.run(
              "probe",
              Files.writeString(
                  temp.resolve("list.m3u8"), playlist.replace("%s", server.hub().endpoint())))
          .expectFailure(3, "list.m3u8");
      Cli.run("probe", server.hub().endpoint() + "/a.mp4").expectFailure(3, "no such file");
      assertThat(server.requests()).isZero();
    }
  }

  @Test
  void whatIsPastALimitIsRefused() throws Exception {
    Programs.ffmpeg(temp, SOURCE + "-frames:v 1 -s 8200x16 wide.png");
    Cli.run("probe", temp.resolve("wide.png")).expectFailure(3, "8192");
    Path days =
        made("days.mkv", "-vf setpts=N*3600/TB -vsync passthrough -frames:v 20 -c:v ffv1").path();
    Cli.run("run", "--ref", days, "--target", days, "--out", temp.resolve("out"))
        .expectFailure(3, "8 hours");
    try (RandomAccessFile truth = new RandomAccessFile(temp.resolve("big.json").toFile(), "rw")) {
      truth.setLength(257L << 20);
    }
    Cli.run(
            "run",
            "--ref",
            temp.resolve("clean.png"),
            "--target",
            temp.resolve("clean.png"),
            "--truth",
            temp.resolve("big.json"),
            "--out",
            temp.resolve("out"))
        .expectFailure(3, "256 MB");
  }
}
