package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.AVFMT_DURATION_FROM_BITRATE;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BACKWARD;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_frame_rate;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_sample_aspect_ratio;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_seek_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avformat.avio_size;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import cdetect.model.Failure;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;

/** One local file, opened for the packets of its first video stream that is not cover art. */
final class Container implements AutoCloseable {
  /**
   * Playlists, which would pull in files that no checksum covers, and text that FFmpeg would draw.
   */
  private static final Set<String> NOT_VIDEO =
      Set.of("hls", "dash", "concat", "imf", "sdp", "tty", "bin", "xbin", "adf", "idf");

  private final AVFormatContext format;
  private final AVStream stream;
  private final Skips skips;
  private long packets;
  private double latestPacketTime;
  private boolean damaged;

  Container(Path file) {
    Ffmpeg.load(); // Before any class of FFmpeg's, which would load it outside the cache.
    format = new AVFormatContext(null);
    AVDictionary options = new AVDictionary(null);
    av_dict_set(options, "protocol_whitelist", "file", 0);
    av_dict_set(options, "pattern_type", "none", 0); // A %d in a name is not a pattern.
    try (BytePointer url = Ffmpeg.url(file)) {
      int status = avformat_open_input(format, url, null, options);
      if (status < 0) {
        throw Failure.input(
            file, "not a readable video or image (" + Ffmpeg.describe(status) + ")");
      }
    } finally {
      av_dict_free(options);
    }
    try {
      stream = chooseStream(file);
      skips = new Skips(formatName(), stream);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private AVStream chooseStream(Path file) {
    if (NOT_VIDEO.contains(formatName())) {
      throw Failure.input(file, "a playlist or a text file, not a video");
    }
    for (int i = 0; i < format.nb_streams(); i++) {
      AVCodecParameters codec = format.streams(i).codecpar();
      Video.checkSize(file, codec.width(), codec.height());
    }
    if (!isStill()) { // It would only decode the picture a second time.
      avformat_find_stream_info(format, (PointerPointer<?>) null);
    }
    for (int i = 0; i < format.nb_streams(); i++) {
      AVStream candidate = format.streams(i);
      if (candidate.codecpar().codec_type() == AVMEDIA_TYPE_VIDEO
          && (candidate.disposition() & AV_DISPOSITION_ATTACHED_PIC) == 0) {
        return candidate;
      }
    }
    throw Failure.input(file, "has no video stream");
  }

  private String formatName() {
    return format.iformat().name().getString();
  }

  private boolean isStill() {
    return formatName().equals("image2") || formatName().endsWith("_pipe");
  }

  AVStream stream() {
    return stream;
  }

  double secondsPerTick() {
    return av_q2d(stream.time_base());
  }

  /** The frame duration that the file declares. Only used where a frame has no timestamp. */
  double declaredStep() {
    double rate = av_q2d(av_guess_frame_rate(format, stream, null));
    return rate > 0 && rate <= 1000 ? 1 / rate : 1 / 25.0;
  }

  /** The length that the file declares, in seconds; 0 if it declares none. */
  double declaredDuration() {
    if (format.duration_estimation_method() == AVFMT_DURATION_FROM_BITRATE) {
      return 0;
    }
    return Math.max(
        0,
        stream.duration() > 0
            ? stream.duration() * secondsPerTick()
            : format.duration() / (double) AV_TIME_BASE);
  }

  double pixelAspect(AVFrame frame) {
    double aspect = av_q2d(av_guess_sample_aspect_ratio(format, stream, frame));
    return aspect > 0 && Double.isFinite(aspect) ? aspect : 1;
  }

  /** Reads the video stream's next packet; false at the end, or where reading cannot go on. */
  boolean read(AVPacket packet) {
    for (int failures = 0; failures < 100; ) {
      av_packet_unref(packet);
      int errors = Ffmpeg.loggedErrors();
      int status = av_read_frame(format, packet);
      if (status == AVERROR_EOF) {
        return false;
      }
      if (status < 0) {
        damaged = true;
        failures++;
        continue;
      }
      // Matroska skips to the next cluster and only logs it. Elsewhere the log also holds harmless
      // notes.
      damaged |= Ffmpeg.loggedErrors() != errors && formatName().startsWith("matroska");
      damaged |= skips.precede(packet);
      if (packet.pts() != AV_NOPTS_VALUE) {
        double tick = av_q2d(format.streams(packet.stream_index()).time_base());
        latestPacketTime = Math.max(latestPacketTime, (packet.pts() + packet.duration()) * tick);
      }
      if (packet.stream_index() == stream.index()) {
        packets++;
        damaged |= (packet.flags() & AV_PKT_FLAG_CORRUPT) != 0;
        return true;
      }
    }
    return false;
  }

  /** Whether reading has met damage since the last call. */
  boolean takeDamage() {
    boolean was = damaged;
    damaged = false;
    return was;
  }

  /** After the last packet: the seconds that the file promised and did not deliver. */
  double missingSeconds(double delivered) {
    // A fragmented MP4 promises only what has been read of it, so the bytes never reached must
    // tell.
    double left = isFragmented() ? skips.shareLeft(avio_size(format.pb())) : 0;
    return Math.max(promisedSeconds(delivered), delivered * left / (1 - left));
  }

  private boolean isFragmented() {
    return formatName().startsWith("mov") && stream.nb_frames() < packets;
  }

  private double promisedSeconds(double delivered) {
    String name = formatName();
    if (name.equals("mpegts")) { // It promises nothing, but consists of whole packets.
      return IntStream.of(188, 192, 204).anyMatch(size -> avio_size(format.pb()) % size == 0)
          ? 0
          : declaredStep();
    }
    if (name.startsWith("mov")) {
      int promised = avformat_index_get_entries_count(stream);
      return packets < promised ? Math.max(declaredDuration() - delivered, declaredStep()) : 0;
    }
    // AVI counts frames in its header. The others declare a length that covers their sound too.
    double missing =
        name.equals("avi")
            ? stream.nb_frames() * secondsPerTick() - delivered
            : name.startsWith("matroska") || name.equals("flv") || name.equals("asf")
                ? declaredDuration() - latestPacketTime
                : 0;
    return missing > Math.max(0.25, 3 * declaredStep()) ? missing : 0;
  }

  /** Goes to the key frame at or before a timestamp. */
  boolean seek(long stamp) {
    skips.forget();
    return av_seek_frame(format, stream.index(), stamp, AVSEEK_FLAG_BACKWARD) >= 0;
  }

  @Override
  public void close() {
    avformat_close_input(format);
  }
}
