package cdetect.route.compression;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Grid;
import cdetect.imaging.Ignored;
import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.video.FrameCache;
import cdetect.video.Video;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

class StaticMaskTest {
  private static final Resolution WIDE = new Resolution(480, 270);
  private static final Resolution TALL = new Resolution(480, 360);
  private static final Resolution GRID = new Resolution(160, 96);
  private static final int FRAMES = 12;
  private static final int SPEED = 23;
  private static final ObjIntConsumer<Mat> PLAIN = paint(0);

  @BeforeAll
  static void load() {
    OpenCv.load();
  }

  /** A camera that passes grey tiles at some pixels a frame, with something drawn on each frame. */
  private static Traversal pass(Resolution size, int frames, int speed, ObjIntConsumer<Mat> draw) {
    int[] tiles = new Random(1).ints(1000, 40, 200).toArray();
    CaptionFinder captions = new CaptionFinder(size);
    GreyRange range = null;
    for (int frame = 0; frame < frames; frame++) {
      byte[] pixels = new byte[size.area()];
      for (int i = 0; i < pixels.length; i++) {
        pixels[i] =
            (byte) tiles[(i % size.width() + frame * speed) / 40 * 20 + i / size.width() / 30];
      }
      try (Mats mats = new Mats()) {
        Mat picture = mats.own(Pictures.of(size, pixels));
        draw.accept(picture, frame);
        captions.add(Pictures.bytes(picture));
        GreyRange one = GreyRange.of(Grid.of(picture, 1).resized(GRID));
        range = range == null ? one : range.and(one);
      }
    }
    return new Traversal(
        new Video(Path.of("a.mp4"), List.of(), 1, size, 0),
        null,
        null,
        Collections.nCopies(frames, new KeyFrame(0, 0, new float[0], false, false)),
        FrameCache.EMPTY,
        StaticMask.of(range, captions));
  }

  private static Traversal moving(ObjIntConsumer<Mat> draw) {
    return pass(WIDE, FRAMES, SPEED, draw);
  }

  private static ObjIntConsumer<Mat> paint(int grey, Rect... boxes) {
    return (picture, _) ->
        List.of(boxes).forEach(box -> Imgproc.rectangle(picture, box, Scalar.all(grey), -1));
  }

  private static ObjIntConsumer<Mat> letterbox(int grey, Resolution size) {
    return paint(grey, new Rect(0, 0, 480, 45), new Rect(0, size.height() - 45, 480, 45));
  }

  private static void clock(Mat picture, int frame) {
    String time = "23:10:%02d.%02d".formatted(frame * 7 % 60, frame * 37 % 100);
    Imgproc.putText(
        picture, time, new Point(30, 30), Imgproc.FONT_HERSHEY_SIMPLEX, 0.6, Scalar.all(255), 2);
  }

  private static Ignored excused(Traversal reference, Traversal target) {
    return StaticMask.withShared(Ignored.NOTHING, reference, target);
  }

  private static Ignored masked(Traversal reference, Traversal target) {
    return StaticMask.withOverlays(excused(reference, target), reference, target);
  }

  private static double share(Ignored ignored, Resolution size, Rect box) {
    try (Mats mats = new Mats()) {
      return Grid.of(mats.own(mats.own(ignored.mask(size)).submat(box)), 1).mean() / 255;
    }
  }

  @Test
  void whatNeverChangesIsExcusedButNotASpeckOnIt() {
    ObjIntConsumer<Mat> chassis = paint(50, new Rect(100, 200, 280, 70));
    Rect speck = new Rect(237, 237, 6, 6);
    Ignored ignored =
        excused(
            moving(chassis),
            moving((picture, frame) -> {
              chassis.accept(picture, frame);
              paint(255, speck).accept(picture, frame);
            }));
    assertThat(share(ignored, WIDE, new Rect(110, 210, 100, 60))).isOne();
    assertThat(share(ignored, WIDE, new Rect(239, 239, 2, 2))).isZero();
    assertThat(share(ignored, WIDE, new Rect(0, 0, 480, 190))).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 120, 255})
  void paddingIsExcusedInThePassThatHasIt(int grey) {
    Traversal padded = pass(TALL, FRAMES, SPEED, letterbox(grey, TALL));
    Ignored inTarget = excused(moving(PLAIN), padded);
    Ignored inReference = excused(padded, moving(PLAIN));
    for (Ignored bars : List.of(inTarget, inReference.inReference())) {
      assertThat(share(bars, TALL, new Rect(0, 0, 480, 45))).isOne();
      assertThat(share(bars, TALL, new Rect(0, 315, 480, 45))).isOne();
      assertThat(share(bars, TALL, new Rect(0, 52, 480, 256))).isZero();
    }
    assertThat(inTarget.inReference().isEmpty()).isTrue();
    assertThat(inReference.isEmpty()).isTrue();
  }

  @Test
  void barsPaintedOverThePictureAreMaskedButNotExcused() {
    Traversal target = moving(paint(0, new Rect(0, 0, 61, 270), new Rect(419, 0, 61, 270)));
    Ignored ignored = masked(moving(PLAIN), target);
    assertThat(share(ignored, WIDE, new Rect(0, 0, 61, 270))).isOne();
    assertThat(share(ignored, WIDE, new Rect(419, 0, 61, 270))).isOne();
    assertThat(share(ignored, WIDE, new Rect(66, 0, 348, 270))).isZero();
    assertThat(excused(moving(PLAIN), target).isEmpty()).isTrue();
  }

  @Test
  void barsOnAllSidesMayMeanAnotherScale() {
    Traversal shrunk =
        moving(
            paint(
                0,
                new Rect(0, 0, 480, 27),
                new Rect(0, 243, 480, 27),
                new Rect(0, 0, 48, 270),
                new Rect(432, 0, 48, 270)));
    assertThat(StaticMask.mayDifferInScale(moving(PLAIN), shrunk)).isTrue();
    assertThat(StaticMask.mayDifferInScale(shrunk, shrunk)).isFalse();
    assertThat(StaticMask.mayDifferInScale(moving(PLAIN), moving(letterbox(0, WIDE)))).isFalse();
  }

  @Test
  void aStillHasBarsOnlyInPairs() {
    Traversal still = pass(WIDE, 1, 0, PLAIN);
    Rect top = new Rect(0, 0, 480, 45);
    assertThat(share(masked(still, pass(WIDE, 1, 0, letterbox(0, WIDE))), WIDE, top)).isOne();
    assertThat(masked(still, pass(WIDE, 1, 0, paint(0, top))).isEmpty()).isTrue();
    assertThat(share(masked(moving(PLAIN), moving(paint(0, top))), WIDE, top)).isOne();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClockIsMaskedToItsLastDigitInThePassThatHasIt(boolean boxed) {
    Rect box = new Rect(26, 13, 118, 22);
    Traversal stamped =
        moving((picture, frame) -> {
          (boxed ? paint(0, box) : PLAIN).accept(picture, frame);
          clock(picture, frame);
        });
    Ignored ignored = masked(moving(PLAIN), stamped);
    assertThat(share(ignored, WIDE, box)).isOne();
    assertThat(ignored.watchedShare(WIDE)).isGreaterThan(0.94);
    assertThat(ignored.inReference().isEmpty()).isTrue();
    assertThat(share(masked(stamped, moving(PLAIN)).inReference(), WIDE, box)).isOne();
    assertThat(excused(moving(PLAIN), stamped).isEmpty()).isTrue();
    assertThat(share(excused(stamped, stamped), WIDE, box)).isOne();
  }

  @Test
  void letteringThatTravelsWithTheSceneIsNotMasked() {
    ObjIntConsumer<Mat> sign =
        (picture, frame) -> clock(picture.colRange(300 - frame * SPEED, WIDE.width()), 0);
    assertThat(masked(moving(PLAIN), moving(sign)).isEmpty()).isTrue();
  }

  @Test
  void nothingIsMaskedBeforeACameraThatStandsStill() {
    ObjIntConsumer<Mat> things =
        (picture, frame) -> {
          clock(picture, 0);
          paint(0, new Rect(0, 220, 480, 50)).accept(picture, frame);
        };
    assertThat(masked(pass(WIDE, FRAMES, 0, PLAIN), pass(WIDE, FRAMES, 0, things)).isEmpty())
        .isTrue();
  }

  @Test
  void anObjectThatKeepsItsPlaceInOnePassIsNotMasked() {
    assertThat(masked(moving(PLAIN), moving(paint(0, new Rect(20, 200, 150, 50)))).isEmpty())
        .isTrue();
  }
}
