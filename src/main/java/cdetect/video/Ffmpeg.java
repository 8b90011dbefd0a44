package cdetect.video;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.ffmpeg.global.avformat.avformat_version;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_ERROR;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_strerror;
import static org.bytedeco.ffmpeg.global.swscale.swscale_version;

import cdetect.storage.NativeLibraries;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.bytedeco.ffmpeg.avutil.LogCallback;
import org.bytedeco.javacpp.BytePointer;
import org.jspecify.annotations.Nullable;

/** Loads FFmpeg, keeps it off the terminal, and counts the errors that it only logs. */
final class Ffmpeg {
  private static final ThreadLocal<int[]> LOGGED_ERRORS = ThreadLocal.withInitial(() -> new int[1]);

  /** Errors about these leave the picture whole. Many cameras cause one with every frame. */
  private static final Pattern METADATA =
      Pattern.compile("\\b(APP|SEI|VPS|RPU|ICC|EXIF|Exif|IFD)\\b|invalid TIFF header");

  /** Held here for as long as FFmpeg may call it. */
  private static @Nullable LogCallback log;

  private Ffmpeg() {}

  static synchronized void load() {
    if (log != null) {
      return;
    }
    NativeLibraries.load(
        "ffmpeg",
        folder -> {
          System.setProperty("org.bytedeco.javacpp.cachedir", folder.toString());
          System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
          avformat_version();
          swscale_version();
        });
    log =
        new LogCallback() {
          @Override
          public void call(int level, BytePointer message) {
            if (!METADATA.matcher(message.getString()).find()) {
              LOGGED_ERRORS.get()[0]++;
            }
          }
        };
    av_log_set_level(AV_LOG_ERROR);
    org.bytedeco.ffmpeg.global.avutil.setLogCallback(log);
  }

  /**
   * How many errors FFmpeg has logged on this thread. Some demuxers skip damage with no other sign.
   */
  static int loggedErrors() {
    return LOGGED_ERRORS.get()[0];
  }

  /** The address of a local file, whatever characters its name has. */
  static BytePointer url(Path file) {
    return new BytePointer("file:" + file.toAbsolutePath(), UTF_8);
  }

  static String describe(int code) {
    byte[] text = new byte[256];
    av_strerror(code, text, text.length);
    return new String(text, UTF_8).trim();
  }
}
