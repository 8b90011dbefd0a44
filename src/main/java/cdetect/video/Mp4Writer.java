package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_GLOBAL_HEADER;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_rescale_ts;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_from_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_interleaved_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_output_context2;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_close;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_SMPTE170M;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.av_d2q;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_make_writable;
import static org.bytedeco.ffmpeg.global.avutil.av_make_q;
import static org.bytedeco.ffmpeg.global.avutil.av_strdup;

import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/**
 * Writes pictures as an H.264 MP4 that browsers play. The file is complete only after {@link
 * #finish}.
 */
public final class Mp4Writer implements AutoCloseable {
  private static final int TICKS_PER_SECOND = 30_000;

  private final Path file;
  private final Resolution size;
  private final AVFormatContext format;
  private final AVCodecContext codec;
  private final AVStream stream;
  private final AVFrame frame;
  private final AVPacket packet;
  private final long ticksPerFrame;
  private long lastTick = -1;

  /**
   * Both sides of {@code size} must be even. {@code fps} is the usual rate; each frame has its own
   * time.
   */
  public Mp4Writer(Path file, Resolution size, double fps) {
    Ffmpeg.load();
    this.file = file;
    this.size = size;
    ticksPerFrame = Math.max(1, Math.round(TICKS_PER_SECOND / fps));
    format = new AVFormatContext(null);
    avformat_alloc_output_context2(format, null, "mp4", null);
    codec = avcodec_alloc_context3(avcodec_find_encoder_by_name("libopenh264"));
    stream = avformat_new_stream(format, null);
    frame = av_frame_alloc();
    packet = av_packet_alloc();
    try {
      open(fps);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void open(double fps) {
    codec
        .width(size.width())
        .height(size.height())
        .pix_fmt(AV_PIX_FMT_YUV420P)
        .time_base(av_make_q(1, TICKS_PER_SECOND))
        .framerate(av_d2q(fps, 1000));
    codec
        .colorspace(AVCOL_SPC_SMPTE170M)
        .color_range(AVCOL_RANGE_MPEG)
        .gop_size((int) Math.max(1, Math.round(2 * fps)))
        .thread_count(1);
    codec
        .bit_rate(Math.round(size.area() * (1 + 0.15 * fps)))
        .flags(codec.flags() | AV_CODEC_FLAG_GLOBAL_HEADER);
    check(avcodec_open2(codec, null, (PointerPointer<?>) null));
    check(avcodec_parameters_from_context(stream.codecpar(), codec));
    stream.time_base(codec.time_base());
    frame.width(size.width()).height(size.height()).format(AV_PIX_FMT_YUV420P);
    check(av_frame_get_buffer(frame, 1));
    AVIOContext output = new AVIOContext(null);
    AVDictionary options = new AVDictionary(null);
    try (BytePointer url = Ffmpeg.url(file)) {
      check(avio_open(output, url, AVIO_FLAG_WRITE));
      format.pb(output).url(av_strdup(url));
      av_dict_set(options, "movflags", "+faststart", 0);
      check(avformat_write_header(format, options));
    } finally {
      av_dict_free(options);
    }
  }

  /** Adds a BGR picture of the writer's size, which stays the caller's. */
  public void write(Mat picture, double time) {
    check(av_frame_make_writable(frame));
    try (Mats mats = new Mats()) {
      Mat planar = mats.empty();
      Imgproc.cvtColor(picture, planar, Imgproc.COLOR_BGR2YUV_I420);
      byte[] planes = Pictures.bytes(planar);
      int luma = size.area();
      frame.data(0).put(planes, 0, luma);
      frame.data(1).put(planes, luma, luma / 4);
      frame.data(2).put(planes, luma + luma / 4, luma / 4);
    }
    lastTick = Math.max(lastTick + 1, Math.round(time * TICKS_PER_SECOND));
    encode(frame.pts(lastTick));
  }

  public void finish() {
    encode(null);
    check(av_write_trailer(format));
  }

  private void encode(@Nullable AVFrame next) {
    check(avcodec_send_frame(codec, next));
    for (int status = avcodec_receive_packet(codec, packet);
        status != AVERROR_EAGAIN() && status != AVERROR_EOF;
        status = avcodec_receive_packet(codec, packet)) {
      check(status);
      av_packet_rescale_ts(packet.duration(ticksPerFrame), codec.time_base(), stream.time_base());
      check(av_interleaved_write_frame(format, packet));
    }
  }

  private void check(int status) {
    if (status < 0) {
      throw Failure.machine("cannot write " + file + ": " + Ffmpeg.describe(status));
    }
  }

  @Override
  public void close() {
    avio_close(format.pb());
    avformat_free_context(format);
    avcodec_free_context(codec);
    av_frame_free(frame);
    av_packet_free(packet);
  }
}
