package cdetect.video;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_BGR24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY16;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV422P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV444P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ420P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ422P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ444P;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;
import static org.bytedeco.ffmpeg.global.avutil.av_get_pix_fmt_name;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;
import static org.bytedeco.ffmpeg.global.swscale.SWS_AREA;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BILINEAR;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCachedContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCoefficients;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;
import static org.bytedeco.ffmpeg.global.swscale.sws_setColorspaceDetails;

import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/** Turns decoded frames into upright 8-bit BGR pictures, scaling them in the same step. */
final class Converter implements AutoCloseable {
  private final Map<Output, SwsContext> scalers = new HashMap<>();
  private final AVFrame converted;
  private final Levels levels;

  private record Output(Resolution size, int format) {}

  Converter(Levels levels) {
    this.levels = levels;
    OpenCv.load();
    Ffmpeg.load();
    converted = av_frame_alloc();
  }

  /** The caller owns the picture. */
  Mat picture(Decoder decoder, Resolution size) {
    if (!levels.equals(Levels.FULL) && Levels.suit(decoder.frame())) {
      Mat picture = deepGrey(decoder, size);
      levels.apply(picture);
      return picture;
    }
    Mat picture = convert(decoder, size, AV_PIX_FMT_BGR24, CvType.CV_8UC3);
    ToneMap.apply(decoder.frame().color_trc(), picture);
    return picture;
  }

  /** The frame as 16-bit grey, which the caller owns. */
  Mat deepGrey(Decoder decoder, Resolution size) {
    return convert(decoder, size, AV_PIX_FMT_GRAY16, CvType.CV_16UC1);
  }

  private Mat convert(Decoder decoder, Resolution size, int format, int type) {
    Orientation orientation = decoder.orientation();
    Resolution stored = orientation.apply(size);
    AVFrame frame = decoder.frame();
    if (converted.width() != stored.width()
        || converted.height() != stored.height()
        || converted.format() != format) {
      av_frame_unref(converted);
      converted.width(stored.width()).height(stored.height()).format(format);
      if (av_frame_get_buffer(converted, 64) < 0) {
        throw new OutOfMemoryError("no room for a frame");
      }
    }
    sws_scale(
        scaler(frame, new Output(stored, format)),
        frame.data(),
        frame.linesize(),
        0,
        frame.height(),
        converted.data(),
        converted.linesize());
    int stride = converted.linesize(0);
    ByteBuffer pixels = converted.data(0).capacity((long) stride * stored.height()).asByteBuffer();
    try (Mats mats = new Mats()) {
      return orientation.apply(
          mats.own(new Mat(stored.height(), stored.width(), type, pixels, stride)));
    }
  }

  private SwsContext scaler(AVFrame frame, Output output) {
    Resolution to = output.size();
    // Given a JPEG format, FFmpeg rebuilds its scaler for every frame; the range says the same
    // thing.
    int format =
        switch (frame.format()) {
          case AV_PIX_FMT_YUVJ420P -> AV_PIX_FMT_YUV420P;
          case AV_PIX_FMT_YUVJ422P -> AV_PIX_FMT_YUV422P;
          case AV_PIX_FMT_YUVJ444P -> AV_PIX_FMT_YUV444P;
          default -> frame.format();
        };
    boolean fullRange =
        frame.color_range() == AVCOL_RANGE_JPEG
            || format != frame.format()
            || (frame.color_range() != AVCOL_RANGE_MPEG
                && av_pix_fmt_desc_get(format).nb_components() < 3);
    int method = to.width() > frame.width() ? SWS_BILINEAR : SWS_AREA;
    SwsContext scaler =
        sws_getCachedContext(
            scalers.remove(output),
            frame.width(),
            frame.height(),
            format,
            to.width(),
            to.height(),
            output.format(),
            method,
            null,
            null,
            (DoublePointer) null);
    if (scaler == null) {
      throw Failure.machine(
          "cannot convert " + av_get_pix_fmt_name(format).getString() + " frames to " + to);
    }
    scalers.put(output, scaler);
    IntPointer colours = sws_getCoefficients(frame.colorspace());
    sws_setColorspaceDetails(scaler, colours, fullRange ? 1 : 0, colours, 1, 0, 1 << 16, 1 << 16);
    return scaler;
  }

  @Override
  public void close() {
    scalers.values().forEach(scaler -> sws_freeContext(scaler));
    av_frame_free(converted);
  }
}
