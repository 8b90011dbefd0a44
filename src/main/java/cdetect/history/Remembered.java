package cdetect.history;

import static java.util.Objects.requireNonNull;

import cdetect.model.Event;
import cdetect.storage.Disk;
import java.nio.file.Path;

/**
 * A change from an earlier patrol, and the picture by which it is recognised.
 *
 * @param event whose {@link Event#origin} is set, and names the picture
 * @param folder that the picture's name is relative to
 * @param anyChange whether it stands for its place, whatever is there
 */
public record Remembered(Event event, Path folder, boolean anyChange) {
  public Event.Origin origin() {
    return requireNonNull(event.origin());
  }

  public Path picture() {
    return Disk.beside(folder.resolve("_"), origin().picture());
  }
}
