package cdetect.video;

import cdetect.model.Failure;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The images of a folder. One that cannot be read keeps its number and counts as damaged. */
final class FolderSource implements FrameSource {
  private final Video video;
  private @Nullable Decoder decoder;
  private int index = -1;
  private boolean damaged;

  FolderSource(Video video) {
    this.video = video;
  }

  @Override
  public boolean next() {
    close();
    damaged = false;
    if (index + 1 == video.files().size()) {
      return false;
    }
    int errors = Ffmpeg.loggedErrors();
    Path file = video.files().get(++index);
    try {
      decoder = Video.firstFrame(file);
    } catch (Failure e) {
      damaged = true;
      return true;
    }
    damaged = decoder.takeDamage() || Ffmpeg.loggedErrors() != errors;
    if (ImageFolder.mayHavePages(file) && decoder.hasMore()) {
      throw Failure.input(file, "has several pictures; give it as an input of its own");
    }
    return true;
  }

  @Override
  public @Nullable Decoder decoder() {
    return decoder;
  }

  @Override
  public double time() {
    return index / video.fps();
  }

  @Override
  public double step() {
    return 1 / video.fps();
  }

  @Override
  public boolean isDamaged() {
    return damaged;
  }

  @Override
  public double missingSeconds() {
    return 0;
  }

  @Override
  public void close() {
    if (decoder != null) {
      decoder.close();
      decoder = null;
    }
  }
}
