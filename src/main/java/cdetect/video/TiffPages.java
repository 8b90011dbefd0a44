package cdetect.video;

import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_clone;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_ref;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;

import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Failure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;

/**
 * The pages of a TIFF, as packets. FFmpeg reads the file as one packet and decodes the directory
 * (IFD) that its header names, so the header is pointed at each in turn.
 */
final class TiffPages implements AutoCloseable {
  private static final int FIRST_DIRECTORY = 4;
  private static final int ENTRY_BYTES = 12;
  private static final short NEW_SUBFILE_TYPE = 254;
  private static final short COMPRESSION = 259;
  private static final Set<Short> JPEG = Set.of((short) 6, (short) 7);
  private static final int THUMBNAIL_OR_MASK = 0b101;

  private final List<Integer> directories = new ArrayList<>();
  private final Path file;
  private final AVPacket whole;
  private final ByteBuffer bytes;
  private int page;

  TiffPages(Path file, AVPacket packet) {
    this.file = file;
    // The packet's clone shares this memory.
    bytes = packet.data().capacity(packet.size()).asByteBuffer();
    try {
      bytes.order(bytes.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      findDirectories();
    } catch (IndexOutOfBoundsException e) {
      throw Failure.input(file, "a TIFF that is cut short, damaged, or in the BigTIFF format");
    }
    whole = av_packet_clone(packet);
  }

  private void findDirectories() {
    Set<Integer> seen = new HashSet<>();
    int at = bytes.getInt(FIRST_DIRECTORY);
    do {
      int entries = Short.toUnsignedInt(bytes.getShort(at));
      // Tags are sorted, and this one is the lowest.
      if (bytes.getShort(at + 2) != NEW_SUBFILE_TYPE
          || (bytes.getInt(at + 10) & THUMBNAIL_OR_MASK) == 0) {
        directories.add(at);
      }
      seen.add(at);
      at = bytes.getInt(at + 2 + ENTRY_BYTES * entries);
    } while (at != 0 && !seen.contains(at));
  }

  /** Gives the next page, stamped with its number. The one before must have been decoded. */
  boolean read(AVPacket packet) {
    av_packet_unref(packet);
    if (page >= directories.size()) {
      return false;
    }
    bytes.putInt(FIRST_DIRECTORY, directories.get(page));
    if (isJpeg(directories.get(page))) {
      recompress(packet);
    } else {
      av_packet_ref(packet, whole);
    }
    packet.pts(page).dts(page);
    page++;
    return true;
  }

  private boolean isJpeg(int directory) {
    return IntStream.range(0, Short.toUnsignedInt(bytes.getShort(directory)))
        .map(entry -> directory + 2 + ENTRY_BYTES * entry)
        .anyMatch(at -> bytes.getShort(at) == COMPRESSION && JPEG.contains(bytes.getShort(at + 8)));
  }

  /** FFmpeg gives black for a JPEG-compressed page, with no error. OpenCV can read it. */
  private void recompress(AVPacket packet) {
    OpenCv.load();
    try (Mats mats = new Mats()) {
      Mat stored = mats.own(new Mat(1, bytes.capacity(), CvType.CV_8U, bytes));
      Mat picture = mats.own(Imgcodecs.imdecode(stored, Imgcodecs.IMREAD_COLOR));
      if (picture.empty()) {
        throw Failure.input(file, "page " + (page + 1) + " cannot be decoded");
      }
      byte[] lossless = Pictures.encode(picture, ".tiff");
      if (av_new_packet(packet, lossless.length) < 0) {
        throw new OutOfMemoryError("no room for a page");
      }
      packet.data().put(lossless, 0, lossless.length);
    }
  }

  void seek(long stamp) {
    page = (int) stamp;
  }

  @Override
  public void close() {
    av_packet_free(whole);
  }
}
