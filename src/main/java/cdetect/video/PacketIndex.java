package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.jspecify.annotations.Nullable;

/**
 * The frames before the key frame from which a time can be reached. They are counted from the
 * file's packets, which takes a small share of the time that decoding them would.
 *
 * @param stamps in display order; the last is that key frame's
 */
record PacketIndex(long[] stamps, Set<Long> keys) {
  /** Null unless each packet is known to be one frame, and there is something to skip. */
  static @Nullable PacketIndex upTo(Path file, double seconds) {
    try (Container container = new Container(file)) {
      AVPacket packet = av_packet_alloc();
      try {
        return container.hasAFramePerPacket()
            ? read(container, packet, seconds / container.secondsPerTick())
            : null;
      } finally {
        av_packet_free(packet);
      }
    }
  }

  private static @Nullable PacketIndex read(Container container, AVPacket packet, double ticks) {
    LongStream.Builder all = LongStream.builder();
    NavigableSet<Long> keys = new TreeSet<>();
    while (container.read(packet)) {
      boolean key = (packet.flags() & AV_PKT_FLAG_KEY) != 0;
      boolean unfit =
          packet.pts() == AV_NOPTS_VALUE
              || (packet.flags() & AV_PKT_FLAG_DISCARD) != 0
              || container.takeDamage();
      if (unfit || (keys.isEmpty() ? !key : packet.pts() <= keys.first())) {
        return null;
      }
      if (key && !keys.isEmpty() && packet.pts() - keys.first() > ticks) {
        break;
      }
      all.add(packet.pts());
      if (key) {
        keys.add(packet.pts());
      }
    }
    if (keys.size() < 2) {
      return null;
    }
    long[] stamps = all.build().filter(stamp -> stamp <= keys.last()).sorted().toArray();
    return Arrays.stream(stamps).distinct().count() == stamps.length
        ? new PacketIndex(stamps, keys)
        : null;
  }
}
