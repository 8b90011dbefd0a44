package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_ALL;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_DEFAULT;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_NONREF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_side_data_get;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_side_data;

import cdetect.model.Failure;
import cdetect.model.Resolution;
import java.nio.file.Path;
import java.util.function.LongPredicate;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avcodec.AVPacketSideData;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVFrameSideData;
import org.bytedeco.javacpp.PointerPointer;

/** Decodes one file's frames in display order, and carries on past damage where it can. */
final class Decoder implements AutoCloseable {
  private final Path file;
  private final Container container;
  private final AVCodecContext codec;
  private final AVPacket packet;
  private final AVFrame frame;
  private boolean draining;
  private boolean damaged;
  private boolean afterFlagged;
  private long lastCorruptStamp = Long.MIN_VALUE;

  Decoder(Path file) {
    this.file = file;
    container = new Container(file);
    AVCodecParameters parameters = container.stream().codecpar();
    // FFmpeg's own AV1 decoder needs a graphics card.
    AVCodec kind =
        parameters.codec_id() == AV_CODEC_ID_AV1
            ? avcodec_find_decoder_by_name("libaom-av1")
            : avcodec_find_decoder(parameters.codec_id());
    codec = avcodec_alloc_context3(kind);
    packet = av_packet_alloc();
    frame = av_frame_alloc();
    int status = avcodec_parameters_to_context(codec, parameters);
    codec.pkt_timebase(container.stream().time_base());
    codec.max_pixels((Video.MAX_SIDE + 64L) * (Video.MAX_SIDE + 64L));
    codec.thread_count(1); // Damage is concealed and located the same way on every run.
    if (kind == null || status < 0 || avcodec_open2(codec, kind, (PointerPointer<?>) null) < 0) {
      String name = avcodec_get_name(parameters.codec_id()).getString();
      close();
      throw Failure.input(file, "cannot decode its video (codec " + name + ")");
    }
  }

  /**
   * Leaves out the deblocking filter, a third of the work, as far as it makes no difference in
   * frames that are shrunk to a size. Its errors build up only in frames from which others are
   * predicted.
   */
  void hurryFor(Resolution wanted) {
    long shrinkage = (long) codec.width() * codec.height() / wanted.area();
    codec.skip_loop_filter(
        shrinkage >= 30 ? AVDISCARD_ALL : shrinkage >= 6 ? AVDISCARD_NONREF : AVDISCARD_DEFAULT);
  }

  Container container() {
    return container;
  }

  /** The frame that {@link #next} decoded. It is overwritten by the next call. */
  AVFrame frame() {
    return frame;
  }

  boolean next() {
    return next(stamp -> true);
  }

  /**
   * Decodes the next frame. Frames that are not wanted, and that no other needs, may be skipped.
   */
  boolean next(LongPredicate wanted) {
    while (true) {
      int status = avcodec_receive_frame(codec, frame);
      if (status >= 0) {
        Video.checkSize(file, frame.width(), frame.height());
        damaged |=
            frame.decode_error_flags() != 0 || (frame.flags() & AVFrame.AV_FRAME_FLAG_CORRUPT) != 0;
        return true;
      }
      damaged |= status != AVERROR_EAGAIN() && status != AVERROR_EOF;
      if (draining) {
        return false;
      }
      draining = !container.read(packet);
      if (draining || packet.size() > 0) { // An empty packet would be taken for the end.
        codec.skip_frame(
            draining || packet.pts() == AV_NOPTS_VALUE || wanted.test(packet.pts())
                ? AVDISCARD_DEFAULT
                : AVDISCARD_NONREF);
        boolean refused = avcodec_send_packet(codec, draining ? null : packet) < 0;
        damaged |= refused;
        // A parser may hand out the packet before the damaged one with its flag.
        boolean flagged = (packet.flags() & AV_PKT_FLAG_CORRUPT) != 0;
        lastCorruptStamp =
            !draining && (refused || flagged || afterFlagged) ? packet.pts() : lastCorruptStamp;
        afterFlagged = flagged;
      }
    }
  }

  long stamp() {
    return frame.best_effort_timestamp();
  }

  boolean isKeyFrame() {
    return (frame.flags() & AVFrame.AV_FRAME_FLAG_KEY) != 0;
  }

  /**
   * Whether the frame depends on nothing damaged. Packets are read ahead, so their damage shows
   * before their frames do.
   */
  boolean isFreshStart() { // A key frame far before the damage is one after a restart of the clock.
    return isKeyFrame()
        && (stamp() == AV_NOPTS_VALUE
            || stamp() > lastCorruptStamp
            || (lastCorruptStamp - stamp()) * container.secondsPerTick() > 2);
  }

  /** Whether damage has been met since the last call. */
  boolean takeDamage() {
    boolean was = container.takeDamage() || damaged;
    damaged = false;
    return was;
  }

  boolean seek(long stamp) {
    avcodec_flush_buffers(codec);
    draining = false;
    return container.seek(stamp);
  }

  /** The frame's size as a player shows it: the width scaled by the pixel aspect, then rotated. */
  Resolution displayedSize() {
    int width = (int) Math.max(1, frame.width() * container.pixelAspect(frame) + 1e-6);
    Video.checkSize(file, width, frame.height());
    return orientation().apply(new Resolution(width, frame.height()));
  }

  Orientation orientation() {
    AVFrameSideData own = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    if (own != null) {
      return Orientation.of(own.data());
    }
    AVCodecParameters parameters = container.stream().codecpar();
    AVPacketSideData shared =
        av_packet_side_data_get(
            parameters.coded_side_data(),
            parameters.nb_coded_side_data(),
            AV_PKT_DATA_DISPLAYMATRIX);
    return shared == null ? Orientation.UPRIGHT : Orientation.of(shared.data());
  }

  @Override
  public void close() {
    av_frame_free(frame);
    av_packet_free(packet);
    avcodec_free_context(codec);
    container.close();
  }
}
