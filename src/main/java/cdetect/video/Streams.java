package cdetect.video;

import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_DEFAULT;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;

/** Tells a file's recording from its cover art, thumbnails and previews. */
final class Streams {
  /** A preview has at most this share of the recording's length, or of its pixels. */
  private static final double PREVIEW_SHARE = 0.25;

  private Streams() {}

  static boolean isVideo(AVStream stream) {
    return stream.codecpar().codec_type() == AVMEDIA_TYPE_VIDEO
        && (stream.disposition() & AV_DISPOSITION_ATTACHED_PIC) == 0;
  }

  static List<AVStream> videos(AVFormatContext format) {
    return IntStream.range(0, format.nb_streams())
        .mapToObj(format::streams)
        .filter(Streams::isVideo)
        .toList();
  }

  /** The first default stream that is no preview, or else the first that is none. */
  static AVStream recording(List<AVStream> videos) {
    List<AVStream> moving = preferring(videos, stream -> stream.nb_frames() != 1);
    List<AVStream> lasting =
        withoutPreviews(moving, stream -> stream.duration() * av_q2d(stream.time_base()));
    List<AVStream> large =
        withoutPreviews(
            lasting, stream -> (double) stream.codecpar().width() * stream.codecpar().height());
    return preferring(large, stream -> (stream.disposition() & AV_DISPOSITION_DEFAULT) != 0)
        .getFirst();
  }

  /** A measure that is not positive is unknown. */
  private static List<AVStream> withoutPreviews(
      List<AVStream> streams, ToDoubleFunction<AVStream> measure) {
    double limit = PREVIEW_SHARE * streams.stream().mapToDouble(measure).max().orElseThrow();
    return preferring(
        streams,
        stream -> measure.applyAsDouble(stream) <= 0 || measure.applyAsDouble(stream) > limit);
  }

  private static List<AVStream> preferring(List<AVStream> streams, Predicate<AVStream> wanted) {
    List<AVStream> kept = streams.stream().filter(wanted).toList();
    return kept.isEmpty() ? streams : kept;
  }
}
