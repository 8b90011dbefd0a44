package cdetect.video;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import java.util.Map;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;

/**
 * Small copies of some frames of a video, which spare decoding it again.
 *
 * @param pictures JPEG files, by frame number
 * @param mostPixels a picture of more pixels than this must come from the video
 */
public record FrameCache(Map<Integer, byte[]> pictures, int mostPixels) {
  public static final FrameCache EMPTY = new FrameCache(Map.of(), 0);

  /** The loss is far below that of a video's own encoding. */
  private static final int QUALITY = 98;

  /** The picture stays the caller's. */
  public static byte[] copyOf(Mat picture) {
    return Pictures.encode(picture, ".jpg", Imgcodecs.IMWRITE_JPEG_QUALITY, QUALITY);
  }

  boolean has(int frame, Resolution size) {
    return size.area() <= mostPixels && pictures.containsKey(frame);
  }

  /** The caller owns the picture. */
  Mat picture(int frame, Resolution size) {
    return Pictures.decoded(requireNonNull(pictures.get(frame)), size);
  }
}
