package cdetect.background;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

class OutlineTest {
  private static final Resolution SIZE = new Resolution(17, 13);

  @Property(seed = "1", tries = 200)
  void anyShapeIsFilledAsOpenCvFillsIt(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 9) int tenths) {
    OpenCv.load();
    Random random = new Random(seed);
    byte[] pixels = new byte[SIZE.area()];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) (random.nextInt(10) < tenths ? 255 : 0);
    }
    try (Mats mats = new Mats()) {
      assertThat(Outline.find(mats.own(Pictures.of(SIZE, pixels))))
          .isNotEmpty()
          .allSatisfy(outline -> {
            MatOfPoint contour = mats.own(new MatOfPoint());
            contour.alloc(outline.points().length / 2);
            contour.put(0, 0, outline.points());
            Mat expected = mats.own(Pictures.filled(SIZE, 0));
            Imgproc.fillPoly(expected, List.of(contour), Scalar.all(255));
            assertThat(outline.filled(new Rect(0, 0, SIZE.width(), SIZE.height())))
                .isEqualTo(Pictures.bytes(expected));
            assertThat(outline.inside())
                .isEqualTo(Pictures.bytes(mats.own(expected.submat(outline.box()))));
          });
    }
  }
}
