package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.avcodec_default_get_buffer2;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/**
 * Finds damage of which FFmpeg's HEVC decoder gives no sign. Corrupt data tends to end a slice
 * early and leave the rest of the picture unwritten, so each new buffer gets sentinels, which a
 * whole picture overwrites.
 */
final class HevcChecks {
  /** Its bytes are small, so that they make valid samples at any bit depth. */
  private static final byte[] SENTINEL = {3, 0, 2, 1, 0, 3, 3, 1, 2, 0, 0, 3, 1, 3, 0, 2};

  /** The height of the smallest coding tree block. */
  private static final int ROW_STEP = 16;

  /** The format allows only two in a row, but some cameras do not escape their own metadata. */
  private static final int MOST_ZEROS = 128;

  /** One for all decoders: JavaCPP has room for few callbacks of a type. */
  private static final AVCodecContext.Get_buffer2_AVCodecContext_AVFrame_int ALLOCATOR =
      new AVCodecContext.Get_buffer2_AVCodecContext_AVFrame_int() {
        @Override
        public int call(AVCodecContext context, AVFrame frame, int flags) {
          int status = avcodec_default_get_buffer2(context, frame, flags);
          if (status >= 0) {
            ByteBuffer luma = luma(frame);
            places(frame, context.width(), context.height()).forEach(at -> luma.put(at, SENTINEL));
          }
          return status;
        }
      };

  private HevcChecks() {}

  static void install(AVCodecContext context) {
    context.get_buffer2(ALLOCATOR);
  }

  static boolean isUnfinished(AVFrame frame) {
    ByteBuffer luma = luma(frame);
    return places(frame, frame.width(), frame.height())
        .anyMatch(at -> luma.slice(at, SENTINEL.length).equals(ByteBuffer.wrap(SENTINEL)));
  }

  /** Whether a part was overwritten with zeros, as by a bad sector. Padding is no such part. */
  static boolean hasBlankedPart(AVPacket packet) {
    ByteBuffer bytes = packet.data().capacity(packet.size()).asByteBuffer();
    int zeros = 0;
    while (bytes.hasRemaining()) {
      byte value = bytes.get();
      if (zeros > MOST_ZEROS && value != 0 && value != 1) { // A 1 ends a start code.
        return true;
      }
      zeros = value == 0 ? zeros + 1 : 0;
    }
    return false;
  }

  private static ByteBuffer luma(AVFrame frame) {
    return frame.data(0).capacity((long) frame.linesize(0) * frame.height()).asByteBuffer();
  }

  /** The right end of a line in each row of blocks, from the bottom up. */
  private static IntStream places(AVFrame frame, int width, int height) {
    int left = width * av_pix_fmt_desc_get(frame.format()).comp(0).step() - SENTINEL.length;
    int stride = frame.linesize(0);
    return IntStream.iterate(height - 1, row -> row >= 0 && left >= 0, row -> row - ROW_STEP)
        .map(row -> row * stride + left);
  }
}
