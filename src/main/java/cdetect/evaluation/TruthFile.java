package cdetect.evaluation;

import cdetect.model.Resolution;
import cdetect.storage.Text;
import cdetect.video.Extent;
import cdetect.video.Video;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A route's truth, read and checked as far as it can be before its video has been. */
public final class TruthFile {
  private final Path file;
  private final @Nullable Truth complete;
  private final List<Truth.Change> changes;

  /** Reads a {@code .truth.json} file, or VDAO's text. */
  public TruthFile(Path file) {
    this.file = file;
    Truth.checkLength(file);
    complete = Vdao.hasNameOfOne(file) ? null : Truth.read(file);
    changes = complete == null ? Vdao.parse(file, Text.read(file)) : complete.knownChanges();
  }

  public void checkSize(Resolution video) {
    if (complete != null) {
      complete.checkSize(file, video);
    }
  }

  /** The truth, once both videos have been read. It is refused if it does not fit them. */
  public Truth fitted(Resolution size, Extent target, Extent reference) {
    if (complete == null) {
      return measured(size, target);
    }
    complete.checkFrames(file, target, reference);
    return complete;
  }

  /** The truth on its own. VDAO's text says nothing of its video, which is then read. */
  public Truth alone(Supplier<Video> target) {
    if (complete != null) {
      return complete;
    }
    Video video = target.get();
    return measured(video.size(), video.scan());
  }

  private Truth measured(Resolution size, Extent extent) {
    List<Truth.Change> read =
        extent.isExact()
            ? changes
            : changes.stream()
                .map(change ->
                    new Truth.Change(
                        change.label(),
                        change.boxes().stream()
                            .filter(box -> box.frame() < extent.frames())
                            .toList(),
                        change.optional()))
                .filter(change -> !change.boxes().isEmpty())
                .toList();
    return new Truth(
            null,
            null,
            size.width(),
            size.height(),
            extent.frames() / extent.span().end(),
            extent.frames(),
            null,
            read)
        .checked(file);
  }
}
