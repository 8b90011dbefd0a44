package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_ALL;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_DEFAULT;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_NONREF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_BT709;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_UNSPECIFIED;
import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PICTURE_TYPE_I;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_side_data;

import cdetect.model.Resolution;
import java.nio.file.Path;
import java.util.function.LongPredicate;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVFrameSideData;
import org.bytedeco.javacpp.Pointer;

/** Decodes one file's frames in display order, and carries on past damage where it can. */
final class Decoder implements AutoCloseable {
  private final Path file;
  private final Container container;
  private final AVPacket packet;
  private final AVFrame frame;
  private Codec codec;
  private boolean draining;
  private boolean damaged;
  private boolean afterFlagged;
  private long packets;
  private long lastCorruptPacket;
  private long keyPacket;
  private long keyStamp;
  private boolean leading;
  private boolean startsMidGroup;
  private long firstStamp;

  /** A packet's number, counted from 1, which the codec copies to the frame made from it. */
  private static final class Serial extends Pointer {
    Serial(long number) {
      address = number;
    }
  }

  Decoder(Path file) {
    this.file = file;
    container = new Container(file);
    // Reading this constant loads FFmpeg, which the container must do first.
    keyStamp = AV_NOPTS_VALUE;
    firstStamp = AV_NOPTS_VALUE;
    try {
      codec = new Codec(file, container.stream());
    } catch (RuntimeException e) {
      container.close();
      throw e;
    }
    packet = av_packet_alloc();
    frame = av_frame_alloc();
  }

  /**
   * Leaves out the deblocking filter, a third of the work, as far as it makes no difference in
   * frames that are shrunk to a size. Its errors build up only in frames from which others are
   * predicted.
   */
  void hurryFor(Resolution wanted) {
    AVCodecContext context = codec.context();
    long shrinkage = (long) context.width() * context.height() / wanted.area();
    context.skip_loop_filter(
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
    TileGrid tiles = container.tiles();
    if (!(tiles == null ? decode(wanted) : assemble(tiles))) {
      return false;
    }
    Video.checkSize(file, frame.width(), frame.height());
    damaged |= Codec.isFlagged(frame);
    // Players take untagged HD for BT.709, as cameras mean it. Photographs stay with BT.601.
    if (frame.colorspace() == AVCOL_SPC_UNSPECIFIED && !container.isStill() && isHighDefinition()) {
      frame.colorspace(AVCOL_SPC_BT709);
    }
    container.sideData().crop(frame);
    return true;
  }

  private boolean isHighDefinition() {
    return Math.max(frame.width(), frame.height()) >= 1280
        || Math.min(frame.width(), frame.height()) > 576;
  }

  private boolean assemble(TileGrid tiles) {
    if (draining) {
      return false;
    }
    draining = true;
    tiles.assemble(frame, packet, container::read);
    return true;
  }

  private boolean decode(LongPredicate wanted) {
    while (true) {
      boolean received = codec.receive(frame);
      if (codec.takeFailure()) {
        damaged = true;
        // Only pictures shown before a key frame depend on its leading pictures.
        lastCorruptPacket = Math.max(lastCorruptPacket, leading ? keyPacket - 1 : packets);
      }
      if (received) {
        return true;
      }
      if (draining) {
        if (!container.nextStream()) {
          return false;
        }
        Codec ended = codec;
        codec = new Codec(file, container.stream());
        ended.close();
      }
      draining = !container.read(packet);
      if (draining) {
        codec.context().skip_frame(AVDISCARD_DEFAULT);
        codec.send(null);
      } else if (packet.size() > 0) { // An empty packet would be taken for the end.
        send(packet.pts() == AV_NOPTS_VALUE || wanted.test(packet.pts()));
      }
    }
  }

  private void send(boolean wanted) {
    boolean key = (packet.flags() & AV_PKT_FLAG_KEY) != 0;
    if (++packets == 1) {
      startsMidGroup = !key && !container.isStill();
      firstStamp = packet.pts();
    }
    keyPacket = key ? packets : keyPacket;
    keyStamp = key ? packet.pts() : keyStamp;
    leading = packet.pts() != AV_NOPTS_VALUE && packet.pts() < keyStamp;
    codec.context().skip_frame(wanted ? AVDISCARD_DEFAULT : AVDISCARD_NONREF);
    codec.send(packet.opaque(new Serial(packets)));
    // A parser may hand out the packet before the damaged one with its flag.
    boolean lost = container.takeDamage();
    damaged |= lost;
    lastCorruptPacket = lost || afterFlagged ? packets : lastCorruptPacket;
    afterFlagged = (packet.flags() & AV_PKT_FLAG_CORRUPT) != 0;
  }

  private long packetOfFrame() {
    Pointer serial = frame.opaque();
    return serial == null ? packets : serial.address();
  }

  /** Whether the file begins between key frames, so that what comes before the next is lost. */
  boolean startsMidGroup() {
    return startsMidGroup;
  }

  /** At the first frame: the seconds before it that gave none, given the length of a frame. */
  double lostLead(double step) {
    if (!startsMidGroup || packetOfFrame() == 1) {
      return 0;
    }
    return container.isUntimed() || firstStamp == AV_NOPTS_VALUE || stamp() == AV_NOPTS_VALUE
        ? (packetOfFrame() - 1) * step
        : Math.max(step, (stamp() - firstStamp) * container.secondsPerTick());
  }

  /** Whether the file has more pictures. It uses one up, and leaves the frame as it is. */
  boolean hasMore() {
    return container.read(packet);
  }

  long stamp() {
    return frame.best_effort_timestamp();
  }

  boolean isKeyFrame() {
    return (frame.flags() & AVFrame.AV_FRAME_FLAG_KEY) != 0;
  }

  boolean isIntra() {
    return frame.pict_type() == AV_PICTURE_TYPE_I;
  }

  /**
   * Whether the frame depends on nothing damaged. Packets are read ahead, so their damage shows
   * before their frames do.
   */
  boolean isFreshStart() {
    return isKeyFrame() && !Codec.isFlagged(frame) && packetOfFrame() > lastCorruptPacket;
  }

  /** Whether damage has been met since the last call. */
  boolean takeDamage() {
    boolean was = container.takeDamage() || damaged;
    damaged = false;
    return was;
  }

  boolean seek(long stamp) {
    avcodec_flush_buffers(codec.context());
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
    return own == null ? container.sideData().orientation() : Orientation.of(own.data());
  }

  @Override
  public void close() {
    av_frame_free(frame);
    av_packet_free(packet);
    codec.close();
    container.close();
  }
}
