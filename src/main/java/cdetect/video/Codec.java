package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_COPY_OPAQUE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_OUTPUT_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_FFV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;

import cdetect.model.Failure;
import java.nio.file.Path;
import java.util.Set;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** FFmpeg's decoder for one stream, and whether it has met an error. */
final class Codec implements AutoCloseable {
  /** These hand out a damaged frame as if it were sound, and only log the error. */
  private static final Set<Integer> LOG_ONLY =
      Set.of(AV_CODEC_ID_HEVC, AV_CODEC_ID_MJPEG, AV_CODEC_ID_FFV1);

  private final AVCodecContext context;
  private boolean failed;

  Codec(Path file, AVStream stream) {
    AVCodecParameters parameters = stream.codecpar();
    // FFmpeg's own AV1 decoder needs a graphics card.
    AVCodec kind =
        parameters.codec_id() == AV_CODEC_ID_AV1
            ? avcodec_find_decoder_by_name("libaom-av1")
            : avcodec_find_decoder(parameters.codec_id());
    context = avcodec_alloc_context3(kind);
    int status = avcodec_parameters_to_context(context, parameters);
    context.pkt_timebase(stream.time_base());
    context.flags(context.flags() | AV_CODEC_FLAG_COPY_OPAQUE);
    context.max_pixels((Video.MAX_SIDE + 64L) * (Video.MAX_SIDE + 64L));
    context.thread_count(1); // Damage is concealed and located the same way on every run.
    if (isHevc()) {
      context.flags(context.flags() | AV_CODEC_FLAG_OUTPUT_CORRUPT); // They keep their numbers.
      HevcChecks.install(context);
    }
    if (kind == null || status < 0 || avcodec_open2(context, kind, (PointerPointer<?>) null) < 0) {
      close();
      String name = avcodec_get_name(parameters.codec_id()).getString();
      throw Failure.input(file, "cannot decode its video (codec " + name + ")");
    }
  }

  private boolean isHevc() {
    return context.codec_id() == AV_CODEC_ID_HEVC;
  }

  AVCodecContext context() {
    return context;
  }

  /** Takes a packet, or null after the last. */
  void send(@Nullable AVPacket packet) {
    int errors = Ffmpeg.loggedErrors();
    failed |= packet != null && isHevc() && HevcChecks.hasBlankedPart(packet);
    failed |= avcodec_send_packet(context, packet) < 0 || hasLoggedSince(errors);
  }

  /** Fills the frame; false if none is ready. */
  boolean receive(AVFrame frame) {
    int errors = Ffmpeg.loggedErrors();
    int status = avcodec_receive_frame(context, frame);
    failed |=
        (status < 0 && status != AVERROR_EAGAIN() && status != AVERROR_EOF)
            || hasLoggedSince(errors);
    if (status >= 0 && isHevc() && HevcChecks.isUnfinished(frame)) {
      frame.flags(frame.flags() | AVFrame.AV_FRAME_FLAG_CORRUPT);
    }
    return status >= 0;
  }

  static boolean isFlagged(AVFrame frame) {
    return frame.decode_error_flags() != 0 || (frame.flags() & AVFrame.AV_FRAME_FLAG_CORRUPT) != 0;
  }

  private boolean hasLoggedSince(int errors) {
    return Ffmpeg.loggedErrors() != errors && LOG_ONLY.contains(context.codec_id());
  }

  /** Whether a packet has failed to decode since the last call. */
  boolean takeFailure() {
    boolean was = failed;
    failed = false;
    return was;
  }

  @Override
  public void close() {
    avcodec_free_context(context);
  }
}
