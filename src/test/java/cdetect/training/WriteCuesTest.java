package cdetect.training;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import cdetect.testing.Scenes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Mat;

class WriteCuesTest {
  @Test
  void theCuesAreFollowedByWhereEachCellLiesInTheTarget(@TempDir Path folder) throws IOException {
    Mat wall = Scenes.texture(1, new Resolution(528, 270));
    Disk.write(folder.resolve("0-reference.jpg"), Pictures.encode(wall.colRange(48, 528), ".jpg"));
    Disk.write(folder.resolve("0-target.jpg"), Pictures.encode(wall.colRange(0, 480), ".jpg"));
    WriteCues.main(new String[] {folder.toString()});

    String[] parts = Files.readString(folder.resolve("0.cues"), ISO_8859_1).split("\n", 2);
    int cues = Json.MAPPER.readTree(parts[0]).path("cues").size();
    ByteBuffer planes = ByteBuffer.wrap(parts[1].getBytes(ISO_8859_1));
    int planeBytes = 56 * 32 * Short.BYTES;
    assertThat(planes.limit()).isEqualTo((cues + 2) * planeBytes);
    short x =
        planes.order(ByteOrder.LITTLE_ENDIAN).getShort(cues * planeBytes + 2 * (16 * 56 + 28));
    assertThat(Float.float16ToFloat(x)).isCloseTo(28.5f / 56 + 0.1f, within(0.005f));
  }
}
