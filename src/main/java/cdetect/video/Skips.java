package cdetect.video;

import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_ANY;
import static org.bytedeco.ffmpeg.global.avformat.av_index_search_timestamp;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entry;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import java.util.Map;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVIndexEntry;
import org.bytedeco.ffmpeg.avformat.AVStream;

/** Notices where a demuxer has passed over damaged bytes and said nothing. */
final class Skips {
  /**
   * How many bytes may lie between two packets, for the formats in which a leap in time could also
   * be a pause.
   */
  private static final Map<String, Integer> SLACK = Map.of("flv", 256, "asf", 8192);

  private static final int CHUNK_HEADER = 8;
  private static final int LONGEST_INDEX = 16_384;

  private final String format;
  private final AVStream stream;
  private long readUpTo = Long.MAX_VALUE;
  private long farthest = 1;
  private boolean leapt;
  private long lastStamp;
  private long lastStep = Integer.MAX_VALUE;
  private long lostTicks;

  Skips(String format, AVStream stream) {
    this.format = format;
    this.stream = stream;
  }

  /** Takes every packet of every stream, and returns whether video was lost before this one. */
  boolean precede(AVPacket packet) {
    leapt |= packet.pos() - readUpTo > SLACK.getOrDefault(format, Integer.MAX_VALUE);
    readUpTo = packet.pos() < 0 ? readUpTo : packet.pos() + packet.size();
    farthest = Math.max(farthest, packet.pos() + packet.size());
    if (packet.stream_index() != stream.index() || packet.dts() == AV_NOPTS_VALUE) {
      return false;
    }
    long step = packet.dts() - lastStamp;
    boolean lost = format.equals("avi") ? retime(packet) : leapt && 2 * step > 3 * lastStep;
    lastStamp = packet.dts();
    lastStep = step > 0 ? step : lastStep;
    leapt = false;
    return lost;
  }

  /** AVI times its frames by counting them, so after a loss only its index knows the time. */
  private boolean retime(AVPacket packet) {
    long before = lostTicks;
    int entry = av_index_search_timestamp(stream, packet.dts() + lostTicks, AVSEEK_FLAG_ANY);
    for (; entry >= 0 && entry < avformat_index_get_entries_count(stream); entry++) {
      AVIndexEntry indexed = avformat_index_get_entry(stream, entry);
      if (indexed.pos() + CHUNK_HEADER >= packet.pos()) {
        lostTicks = indexed.pos() <= packet.pos() ? indexed.timestamp() - packet.dts() : lostTicks;
        break;
      }
    }
    packet
        .dts(packet.dts() + lostTicks)
        .pts(packet.pts() == AV_NOPTS_VALUE ? AV_NOPTS_VALUE : packet.pts() + lostTicks);
    return lostTicks > before;
  }

  /** Call after a seek. */
  void forget() {
    readUpTo = Long.MAX_VALUE;
    lostTicks = 0;
  }

  /** The share of a file that lies after the last packet read; 0 if that could be an index. */
  double shareLeft(long fileSize) {
    return fileSize - farthest < LONGEST_INDEX + fileSize / 50
        ? 0
        : 1 - (double) farthest / fileSize;
  }
}
