package cdetect.route.compression;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.OpenCv;
import cdetect.model.Resolution;
import cdetect.video.Album;
import cdetect.video.Video;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.opencv.core.Mat;

class FixturesTest {
  private static final Resolution SIZE = new Resolution(160, 96);

  /** The bottom quarter never changes, and the rest passes through every brightness. */
  private static Traversal pass(int brighterPixel) {
    Fixtures fixtures =
        new Fixtures(
            Grid.of(SIZE, i -> i >= 160 * 72 ? 50 : 0),
            Grid.of(SIZE, i -> i >= 160 * 72 && i != brighterPixel ? 52 : 255));
    return new Traversal(
        new Video(Path.of("a.mp4"), List.of(), 1, SIZE, 0),
        null,
        Collections.nCopies(10, new KeyFrame(0, 0, new float[0], false, false)),
        Album.EMPTY,
        fixtures);
  }

  @Test
  void whatNeverChangesIsLeftOutButNotASpeckOnIt() {
    OpenCv.load();
    Mat ignored = Fixtures.addTo(Ignored.NOTHING, pass(-1), pass(160 * 85 + 80)).mask(SIZE);
    assertThat(ignored.get(85, 20)[0]).isEqualTo(255);
    assertThat(ignored.get(85, 80)[0]).isZero();
    assertThat(ignored.get(30, 80)[0]).isZero();
  }
}
