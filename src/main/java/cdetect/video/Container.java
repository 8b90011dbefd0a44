package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_TIFF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.AVFMT_DURATION_FROM_BITRATE;
import static org.bytedeco.ffmpeg.global.avformat.AVFMT_NOTIMESTAMPS;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BACKWARD;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BYTE;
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
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_get;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_get_int;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import cdetect.model.Failure;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVDictionaryEntry;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** One local file, opened for the packets of its video. */
final class Container implements AutoCloseable {
  /**
   * Playlists, which would pull in files that no checksum covers, and text that FFmpeg would draw.
   */
  private static final Set<String> NOT_VIDEO =
      Set.of("hls", "dash", "concat", "imf", "sdp", "tty", "bin", "xbin", "adf", "idf");

  private static final Set<String> HEIF_BRANDS = Set.of("heic", "heix", "mif1", "avif");

  private final Path file;
  private final AVFormatContext format;
  private final @Nullable TileGrid tiles;
  private final @Nullable Splices splices;
  private final Skips skips;
  private final boolean still;
  private AVStream stream;
  private @Nullable TiffPages pages;

  /** The stream that takes over from {@link #stream}, and the byte at which it does. */
  private @Nullable AVStream successor;

  private long successorStart;
  private boolean switched;
  private boolean sought;
  private long packets;
  private double latestPacketTime;
  private boolean damaged;

  Container(Path file) {
    Ffmpeg.load(); // Before any class of FFmpeg's, which would load it outside the cache.
    this.file = file;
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
      check();
      AVDictionaryEntry brand = av_dict_get(format.metadata(), "major_brand", null, 0);
      still = isImageFormat() || (brand != null && HEIF_BRANDS.contains(brand.value().getString()));
      tiles = TileGrid.primary(file, format);
      stream = tiles == null ? chooseStream() : tiles.firstStream();
      splices = isTransportStream() ? new Splices(file, transportPacketBytes()) : null;
      skips = new Skips(formatName(), stream);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void check() {
    if (NOT_VIDEO.contains(formatName())) {
      throw Failure.input(file, "a playlist or a text file, not a video");
    }
    for (int i = 0; i < format.nb_streams(); i++) {
      AVCodecParameters codec = format.streams(i).codecpar();
      Video.checkSize(file, codec.width(), codec.height());
    }
  }

  private AVStream chooseStream() {
    if (!isImageFormat()) { // It would only decode the picture a second time.
      avformat_find_stream_info(format, (PointerPointer<?>) null);
    }
    List<AVStream> videos = Streams.videos(format);
    if (videos.isEmpty()) {
      throw Failure.input(file, "has no video stream");
    }
    // In a transport stream the later ones may be what the first turns into.
    return isTransportStream() ? videos.getFirst() : Streams.recording(videos);
  }

  private boolean isTransportStream() {
    return formatName().equals("mpegts");
  }

  private int transportPacketBytes() {
    long[] bytes = {0};
    av_opt_get_int(format.priv_data(), "ts_packetsize", 0, bytes);
    return (int) Math.max(188, bytes[0]);
  }

  private String formatName() {
    return format.iformat().name().getString();
  }

  private boolean isImageFormat() {
    return formatName().equals("image2") || formatName().endsWith("_pipe");
  }

  /** Whether the format is one for photographs. */
  boolean isStill() {
    return still;
  }

  /** Whether the format has no timestamps: a raw stream, or images one after another. */
  boolean isUntimed() {
    return isImageFormat() || (format.iformat().flags() & AVFMT_NOTIMESTAMPS) != 0;
  }

  /** Whether frames can be counted without being decoded. */
  boolean hasAFramePerPacket() {
    return !still
        && (formatName().startsWith("mov") || formatName().startsWith("matroska"))
        && Set.of(AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_MJPEG, AV_CODEC_ID_AV1)
            .contains(stream.codecpar().codec_id());
  }

  boolean isTiff() {
    return stream.codecpar().codec_id() == AV_CODEC_ID_TIFF && isImageFormat();
  }

  @Nullable TileGrid tiles() {
    return tiles;
  }

  SideData sideData() {
    AVCodecParameters codec = stream.codecpar();
    return tiles == null
        ? new SideData(codec.coded_side_data(), codec.nb_coded_side_data())
        : tiles.sideData();
  }

  /** The seconds after which the timestamps start again from zero. */
  double clockPeriod() {
    return isTransportStream() || formatName().equals("mpeg")
        ? Math.scalb(secondsPerTick(), stream.pts_wrap_bits())
        : Double.POSITIVE_INFINITY;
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

  /**
   * When recording began. Null if the file does not say, or has the date of a clock that was never
   * set.
   */
  @Nullable OffsetDateTime recordedAt() {
    for (String key : List.of("com.apple.quicktime.creationdate", "creation_time")) {
      AVDictionaryEntry entry = av_dict_get(format.metadata(), key, null, 0);
      try {
        OffsetDateTime time =
            entry == null
                ? null
                : OffsetDateTime.parse(
                    entry.value().getString().replaceFirst("([-+]\\d\\d)(\\d\\d)$", "$1:$2"));
        if (time != null && time.getYear() > 2000) {
          return time;
        }
      } catch (DateTimeParseException e) {
        // A time without an offset could be anywhere's.
      }
    }
    return null;
  }

  double pixelAspect(AVFrame frame) {
    double aspect = av_q2d(av_guess_sample_aspect_ratio(format, stream, frame));
    return aspect > 0 && Double.isFinite(aspect) ? aspect : 1;
  }

  /** Reads the video stream's next packet; false at its end, or where reading cannot go on. */
  boolean read(AVPacket packet) {
    if (pages == null && isTiff() && demux(packet)) {
      pages = new TiffPages(file, packet);
    }
    return pages == null ? demux(packet) : pages.read(packet);
  }

  private boolean demux(AVPacket packet) {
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
      if (tiles == null && packet.stream_index() != stream.index()) {
        noteSuccessor(packet);
      } else if (successor != null) {
        // The demuxer holds a stream's last frames back until its PID returns, which breaks the
        // continuity counter, or until the file ends.
        packet.flags(packet.flags() & ~AV_PKT_FLAG_CORRUPT);
        return packet.pos() < successorStart;
      } else {
        packets++;
        damaged |= splices != null && splices.revealsLoss(packet, stream.id());
        damaged |= (packet.flags() & AV_PKT_FLAG_CORRUPT) != 0;
        return true;
      }
    }
    return false;
  }

  private void noteSuccessor(AVPacket packet) {
    AVStream other = format.streams(packet.stream_index());
    if (splices != null
        && successor == null
        && Streams.isVideo(other)
        && splices.takesOver(packet, other.id(), stream.id())) {
      successor = other;
      successorStart = packet.pos();
    }
  }

  /** After a stream's last packet: moves on to the stream that takes its place, if there is one. */
  boolean nextStream() {
    if (successor == null) {
      return false;
    }
    stream = successor;
    successor = null;
    switched = true;
    boolean found = av_seek_frame(format, -1, successorStart, AVSEEK_FLAG_BYTE) >= 0;
    damaged |= !found;
    return found;
  }

  /** Whether {@link #seek} in a newly opened file could come to the packets now being read. */
  boolean isSeekable() {
    return !switched;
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
    return formatName().startsWith("mov") && tiles == null && stream.nb_frames() < packets;
  }

  private double promisedSeconds(double delivered) {
    String name = formatName();
    if (isTransportStream()) { // It promises nothing, but consists of whole packets.
      return IntStream.of(188, 192, 204).anyMatch(size -> avio_size(format.pb()) % size == 0)
          ? 0
          : declaredStep();
    }
    if (name.startsWith("mov")) {
      int promised = avformat_index_get_entries_count(stream);
      boolean cutShort =
          sought ? declaredDuration() - delivered > 3 * declaredStep() : packets < promised;
      return cutShort ? Math.max(declaredDuration() - delivered, declaredStep()) : 0;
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
    if (pages != null) {
      pages.seek(stamp);
      return true;
    }
    sought = true;
    skips.forget();
    successor = null;
    return !switched && av_seek_frame(format, stream.index(), stamp, AVSEEK_FLAG_BACKWARD) >= 0;
  }

  @Override
  public void close() {
    if (pages != null) {
      pages.close();
    }
    avformat_close_input(format);
  }
}
