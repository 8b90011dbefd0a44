package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;

import cdetect.model.Failure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.bytedeco.ffmpeg.avcodec.AVPacket;

/**
 * Finds where recordings were joined in an MPEG transport stream. FFmpeg takes the break in the
 * continuity counter for damage and a new PID for another stream, so the headers ahead are read.
 */
final class Splices {
  private static final int SYNC = 0x47;
  private static final int LOOK_AHEAD_BYTES = 16 << 20;
  private static final long CLOCK_PERIOD = 1L << 33;

  /** Streams that run side by side take turns more often than this. */
  private static final int FRAMES_ALONE = 10;

  private final Path file;
  private final int packetBytes;
  private final Set<Integer> parallel = new HashSet<>();
  private long splice = -1;
  private boolean endedWhole;
  private long lastStamp;
  private long lastStep;

  /** A transport packet's header, and its place in the file. */
  private record Header(
      long position, int pid, boolean startsFrame, boolean stuffed, int counter) {}

  Splices(Path file, int packetBytes) {
    this.file = file;
    this.packetBytes = packetBytes;
  }

  /**
   * Takes each packet of the video, and clears a corrupt flag that only a splice caused. Returns
   * whether what looked like a splice has turned out to be a loss.
   */
  boolean revealsLoss(AVPacket packet, int pid) {
    // Modulo the clock's period, since FFmpeg takes a long step back for a wrap.
    long step =
        Math.floorMod(packet.dts() - lastStamp + CLOCK_PERIOD / 2, CLOCK_PERIOD) - CLOCK_PERIOD / 2;
    boolean lost = false;
    if (splice >= 0 && packet.pos() >= splice) {
      splice = -1;
      boolean runsOn = endedWhole && 2 * step <= 7 * lastStep; // B-frames delay a new start.
      lost = (packet.flags() & AV_PKT_FLAG_KEY) == 0 || (step > 0 && !runsOn);
    }
    lastStamp = packet.dts();
    lastStep = step > 0 ? step : lastStep;
    if ((packet.flags() & AV_PKT_FLAG_CORRUPT) != 0 && breaksBetweenFrames(packet.pos(), pid)) {
      packet.flags(packet.flags() & ~AV_PKT_FLAG_CORRUPT);
    }
    return lost;
  }

  /**
   * Whether the counter's next break is at the start of a frame. The parser may put the flag on the
   * frame before the one that the break ends.
   */
  private boolean breaksBetweenFrames(long from, int pid) {
    int[] expected = {-1};
    int[] frames = {0};
    splice = -1;
    scan(
        from,
        header -> {
          if (header.pid() != pid) {
            return true;
          }
          if (expected[0] >= 0 && header.counter() != expected[0]) {
            splice = header.startsFrame() ? header.position() : -1;
            return false;
          }
          endedWhole = header.stuffed(); // Stuffing fills up the last packet of a frame.
          expected[0] = (header.counter() + 1) % 16;
          return !header.startsFrame() || ++frames[0] <= 2;
        });
    return splice >= 0;
  }

  /** Whether a packet of another video stream takes the place of the one that is being read. */
  boolean takesOver(AVPacket packet, int otherPid, int pid) {
    if (packet.pos() < 0 || parallel.contains(otherPid)) {
      return false;
    }
    int[] frames = {0};
    scan(
        packet.pos(),
        header -> {
          if (header.pid() == pid) {
            parallel.add(otherPid);
            return false;
          }
          return header.pid() != otherPid || !header.startsFrame() || ++frames[0] < FRAMES_ALONE;
        });
    return !parallel.contains(otherPid);
  }

  /** Shows the visitor each packet that has a payload, until it says false or sync is lost. */
  private void scan(long from, Predicate<Header> visitor) {
    int sync = packetBytes == 192 ? 4 : 0; // M2TS puts a time before each packet.
    byte[] bytes = new byte[packetBytes];
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      in.skipNBytes(Math.max(0, from));
      for (long at = from; from >= 0 && at < from + LOOK_AHEAD_BYTES; at += packetBytes) {
        if (in.readNBytes(bytes, 0, packetBytes) < packetBytes || bytes[sync] != SYNC) {
          return;
        }
        int pid = ((bytes[sync + 1] & 0x1f) << 8) | (bytes[sync + 2] & 0xff);
        boolean start = (bytes[sync + 1] & 0x40) != 0;
        int control = bytes[sync + 3];
        Header header = new Header(at, pid, start, (control & 0x20) != 0, control & 0xf);
        if ((control & 0x10) != 0 && !visitor.test(header)) {
          return;
        }
      }
    } catch (IOException e) {
      throw Failure.input(file, e);
    }
  }
}
