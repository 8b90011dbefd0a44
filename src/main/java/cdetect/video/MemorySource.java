package cdetect.video;

import cdetect.model.Resolution;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/** Images that the caller holds or makes. */
final class MemorySource implements FrameSource {
  private final Video.Images images;
  private final double fps;
  private int index = -1;

  MemorySource(Video.Images images, double fps) {
    this.images = images;
    this.fps = fps;
  }

  @Override
  public boolean next() {
    return ++index < images.count();
  }

  @Override
  public @Nullable Decoder decoder() {
    return null;
  }

  @Override
  public Mat picture(Converter converter, Resolution size) {
    return images.picture(index, size);
  }

  @Override
  public double time() {
    return index / fps;
  }

  @Override
  public double step() {
    return 1 / fps;
  }

  @Override
  public boolean isDamaged() {
    return false;
  }

  @Override
  public double missingSeconds() {
    return 0;
  }

  @Override
  public void close() {}
}
