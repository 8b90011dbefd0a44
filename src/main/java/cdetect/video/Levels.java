package cdetect.video;

import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;

import cdetect.imaging.Mats;
import cdetect.model.Resolution;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/**
 * The 16-bit grey values that become black and white. A thermal camera uses so narrow a band that
 * the top 8 bits are nearly flat. One mapping serves a whole video, or else a warm object would
 * change every pixel as it came.
 */
public record Levels(double black, double white) {
  static final Levels FULL = new Levels(0, 65_535);

  private static final int SAMPLES = 160 * 120;

  /** The share of a frame's pixels, at either end, that may be dead or stuck. */
  private static final double OUTLIERS = 0.001;

  /** How many times the usual band a fire or a shutter may add at either end. */
  private static final double HEADROOM = 3;

  /** Whether a frame is grey, with more bits than ordinary video has. */
  static boolean suit(AVFrame frame) {
    AVPixFmtDescriptor format = av_pix_fmt_desc_get(frame.format());
    return format.nb_components() == 1 && format.comp(0).depth() > 10;
  }

  /** Reads the video through, unless its first frame already uses much of the range. */
  static Levels of(Video video) {
    DoubleStream.Builder lows = DoubleStream.builder();
    DoubleStream.Builder highs = DoubleStream.builder();
    boolean measured = false;
    try (FrameSource source = video.source(0);
        Converter converter = new Converter(FULL)) {
      while (source.next()) {
        Decoder decoder = source.decoder();
        if (decoder != null && !source.isDamaged() && suit(decoder.frame())) {
          Levels band = band(converter, decoder, video.size().atMost(SAMPLES));
          if (!measured && band.width() > FULL.width() / 4) {
            return FULL;
          }
          measured = true;
          lows.add(band.black());
          highs.add(band.white());
        }
      }
    }
    return measured
        ? spanning(lows.build().sorted().toArray(), highs.build().sorted().toArray())
        : FULL;
  }

  private static Levels band(Converter converter, Decoder decoder, Resolution size) {
    float[] values = new float[size.area()];
    try (Mats mats = new Mats()) {
      Mat grey = mats.own(converter.deepGrey(decoder, size));
      grey.convertTo(grey, CvType.CV_32F);
      grey.get(0, 0, values);
    }
    Arrays.sort(values);
    int skipped = (int) (OUTLIERS * values.length);
    return new Levels(values[skipped], values[values.length - 1 - skipped]);
  }

  private static Levels spanning(double[] lows, double[] highs) {
    Levels usual = new Levels(lows[lows.length / 2], highs[highs.length / 2]);
    double room = HEADROOM * Math.max(usual.width(), 255);
    double black = Math.max(lows[0], usual.black() - room);
    double white = Math.min(highs[highs.length - 1], usual.white() + room);
    // The margin keeps a small object beyond the band distinct, and the gain at one or less.
    double margin = Math.max((white - black) / 8, (255 - (white - black)) / 2);
    return new Levels(black - margin, white + margin);
  }

  private double width() {
    return white - black;
  }

  /** Turns a 16-bit grey picture into 8-bit BGR, in place. */
  void apply(Mat picture) {
    picture.convertTo(picture, CvType.CV_8U, 255 / width(), -255 * black / width());
    Imgproc.cvtColor(picture, picture, Imgproc.COLOR_GRAY2BGR);
  }
}
