package cdetect.api;

import static java.util.Objects.requireNonNullElse;

import cdetect.imaging.Pictures;
import cdetect.model.Failure;
import cdetect.model.Resolution;
import cdetect.settings.Checks;
import cdetect.video.Video;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleFunction;
import org.opencv.core.Mat;

/** Frames to inspect. They are read only when a {@link ChangeDetector} needs them. */
public final class Recording {
  private final DoubleFunction<Video> opener;

  private Recording(DoubleFunction<Video> opener) {
    this.opener = opener;
  }

  /** A video, a still, or a folder of images. */
  public static Recording of(Path path) {
    return new Recording(fps -> Video.open(path, fps));
  }

  /**
   * The caller's own images, at a steady rate. The list may make them on demand, for any thread.
   */
  public static Recording of(List<BufferedImage> images, double fps) {
    Checks.range("fps", fps, 0.001, 1000);
    if (images.isEmpty()) {
      throw Failure.usage("a recording needs at least one image");
    }
    return new Recording(_ -> Video.of(images.size(), frame -> pixels(images.get(frame)), fps));
  }

  private static Mat pixels(BufferedImage image) {
    BufferedImage bgr =
        new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_3BYTE_BGR);
    int[] colours =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    bgr.setRGB(0, 0, image.getWidth(), image.getHeight(), colours, 0, image.getWidth());
    return Pictures.of(
        new Resolution(image.getWidth(), image.getHeight()),
        ((DataBufferByte) bgr.getRaster().getDataBuffer()).getData());
  }

  Video open(InputOptions options) {
    return opener.apply(requireNonNullElse(options.fps(), Video.OWN_RATE));
  }
}
