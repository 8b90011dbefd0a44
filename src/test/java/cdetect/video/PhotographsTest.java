package cdetect.video;

import static cdetect.video.Samples.CLEAN;
import static cdetect.video.Samples.SIZE;
import static cdetect.video.Samples.assertShows;
import static cdetect.video.Samples.open;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.testing.Scenes;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Mat;
import org.opencv.core.MatOfInt;
import org.opencv.imgcodecs.Imgcodecs;

/** Still images as phones, webcams and scientific cameras write them. */
class PhotographsTest {
  private static final String ON_ITS_SIDE = "-frames:v 1 -vf transpose=cclock";
  private static final byte[] EXIF_TURNED_RIGHT =
      HexFormat.of().parseHex("4d4d002a00000008000101120003000000010006000000000000");

  @TempDir Path temp;

  private static void assertIsTheCleanPicture(Path file) {
    assertThat(open(file).size()).isEqualTo(SIZE);
    assertThat(assertShows(open(file), CLEAN, 4)).hasSize(1);
  }

  private List<byte[]> tiles(String stored) throws Exception {
    List<byte[]> tiles = new ArrayList<>();
    for (String place : List.of("0:0", "88:0", "0:88", "88:88")) {
      String filter = stored + ",pad=176:176,crop=88:88:" + place;
      String arguments = "-frames:v 1 -c:v libaom-av1 -cpu-used 8 -crf 4 -vf " + filter;
      tiles.add(Files.readAllBytes(Samples.make(temp, "tile.obu", arguments + ",format=yuv420p")));
    }
    return tiles;
  }

  @ParameterizedTest
  @CsvSource({"null,160,96,0", "transpose=clock,96,160,1"})
  void tilesAreJoinedCroppedAndTurned(String stored, int width, int height, int turns)
      throws Exception {
    Path folder = Files.createDirectory(temp.resolve("folder"));
    byte[] avif =
        TiledAvif.of(tiles(stored), new Resolution(88, 88), new Resolution(width, height), turns);
    assertIsTheCleanPicture(Files.write(folder.resolve("1.avif"), avif));
    assertIsTheCleanPicture(folder);
  }

  @Test
  void aDamagedTileIsRefused() throws Exception {
    List<byte[]> tiles = tiles("null");
    Arrays.fill(tiles.getLast(), (byte) 0xff);
    Path file =
        Files.write(temp.resolve("a.avif"), TiledAvif.of(tiles, new Resolution(88, 88), SIZE, 0));
    assertThatThrownBy(() -> open(file)).hasMessageContainingAll("a.avif", "tile");
  }

  @Test
  void aPngIsTurnedByItsExif() throws Exception {
    ByteBuffer chunk = ByteBuffer.allocate(EXIF_TURNED_RIGHT.length + 12);
    chunk.putInt(EXIF_TURNED_RIGHT.length).put("eXIf".getBytes(US_ASCII)).put(EXIF_TURNED_RIGHT);
    CRC32 crc = new CRC32();
    crc.update(chunk.array(), 4, chunk.position() - 4);
    chunk.putInt((int) crc.getValue());
    assertIsTheCleanPicture(
        Samples.insert(Samples.make(temp, "a.png", ON_ITS_SIDE), 33, chunk.array()));
  }

  @Test
  void aWebpIsTurnedByItsExif() throws Exception {
    byte[] plain =
        Files.readAllBytes(
            Samples.make(temp, "a.webp", ON_ITS_SIDE + " -c:v libwebp -quality 100"));
    ByteBuffer webp =
        ByteBuffer.allocate(plain.length + 26 + EXIF_TURNED_RIGHT.length).order(LITTLE_ENDIAN);
    webp.put(plain, 0, 12).putInt(4, webp.capacity() - 8);
    webp.put("VP8X".getBytes(US_ASCII)).putInt(10).putInt(8).put(new byte[] {95, 0, 0, -97, 0, 0});
    webp.put(plain, 12, plain.length - 12);
    webp.put("EXIF".getBytes(US_ASCII)).putInt(EXIF_TURNED_RIGHT.length).put(EXIF_TURNED_RIGHT);
    assertIsTheCleanPicture(Files.write(temp.resolve("a.webp"), webp.array()));
  }

  @Test
  void aTiffIsTurnedByItsTag() throws Exception {
    Path file = Samples.make(temp, "a.tif", ON_ITS_SIDE + " -pix_fmt rgb24");
    ByteBuffer tiff = ByteBuffer.wrap(Files.readAllBytes(file)).order(LITTLE_ENDIAN);
    int directory = tiff.getInt(4);
    int entry = directory + 2;
    while (tiff.getShort(entry) < 274) {
      entry += 12;
    }
    tiff.putShort(directory, (short) (tiff.getShort(directory) + 1));
    Files.write(file, tiff.array());
    assertIsTheCleanPicture(
        Samples.insert(file, entry, HexFormat.of().parseHex("120103000100000006000000")));
  }

  @Test
  void aShortAppSegmentIsNoDamage() throws Exception {
    Files.createDirectory(temp.resolve("folder"));
    Path jpeg = Samples.make(temp, "folder/1.jpg", "-frames:v 1 -q:v 2");
    assertIsTheCleanPicture(Samples.insert(jpeg, 2, HexFormat.of().parseHex("ffe100040000")));
    assertIsTheCleanPicture(temp.resolve("folder"));
  }

  @Test
  void aTiffMayBeJpegCompressed() {
    Path file = temp.resolve("a.tif");
    // At this width OpenCV's strips have 16 rows, as JPEG needs.
    Mat page = Scenes.texture(1, new Resolution(170, 96));
    MatOfInt jpeg = new MatOfInt(Imgcodecs.IMWRITE_TIFF_COMPRESSION, 7);
    assertThat(Imgcodecs.imwritemulti(file.toString(), List.of(page, page), jpeg)).isTrue();
    assertThat(assertShows(open(file), page, 6)).hasSize(2);
  }

  @Test
  void everyPageOfATiffIsAFrame() throws Exception {
    List<Mat> pages = IntStream.range(0, 5).mapToObj(i -> Scenes.texture(i, SIZE)).toList();
    Path file = temp.resolve("stack.tif");
    Imgcodecs.imwritemulti(file.toString(), pages);
    Video video = Video.open(file, 2);
    Timeline timeline;
    try (Frames frames = video.frames(Span.ALL)) {
      Timeline.Recorder recorder = frames.record();
      while (frames.next()) {
        assertThat(frames.pixels(SIZE)).isEqualTo(Pictures.bytes(pages.get(frames.number())));
      }
      timeline = recorder.finish();
    }
    assertThat(timeline.times()).containsExactly(0, 0.5, 1, 1.5, 2);
    try (Fetcher fetcher = new Fetcher(video, timeline, FrameCache.EMPTY, new int[] {3}, SIZE)) {
      assertThat(Samples.difference(fetcher.next(), pages.get(3))).isZero();
    }
    assertThatThrownBy(() -> open(temp).scan()).hasMessageContainingAll("stack.tif", "several");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
    assertThatThrownBy(() -> open(file)).hasMessageContainingAll("stack.tif", "cut short");
  }
}
