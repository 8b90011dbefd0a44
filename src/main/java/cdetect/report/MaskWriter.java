package cdetect.report;

import cdetect.api.ChangeMap;
import cdetect.imaging.Mats;
import cdetect.imaging.Pictures;
import cdetect.model.Event;
import cdetect.storage.Disk;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;

/**
 * Writes a fixed camera's masks. Whether a frame belongs to an event is known only when the event
 * ends, so every mask that shows anything is written, and those that turn out to belong to none are
 * deleted.
 */
public final class MaskWriter {
  /** Which frames get a mask. */
  public enum Kept {
    EVENTS,
    ALL,
    NONE
  }

  private final ResultFolder folder;
  private final Kept kept;

  /** Most masks are empty, and that one is encoded once. */
  private volatile byte[] nothing = {};

  private volatile byte[] nothingEncoded = {};

  /** The frames that are not settled yet, and whether each has a file. */
  private final NavigableMap<Integer, Boolean> unsettled = new ConcurrentSkipListMap<>();

  private final Set<Integer> inEvents = new HashSet<>();

  public MaskWriter(ResultFolder folder, Kept kept) {
    this.folder = folder;
    this.kept = kept;
  }

  /** Frames may come in any order, from any thread. */
  public void write(ChangeMap map) {
    int frame = map.frame();
    byte[] mask = map.mask();
    if (nothing.length == 0) {
      nothingEncoded = encoded(new byte[mask.length], map);
      nothing = new byte[mask.length];
    }
    boolean empty = Arrays.equals(mask, nothing);
    if (kept == Kept.ALL || (kept == Kept.EVENTS && !empty)) {
      folder.write(
          ResultFolder.pngName("masks", frame), empty ? nothingEncoded : encoded(mask, map));
    }
    if (kept == Kept.EVENTS) {
      unsettled.put(frame, !empty);
    }
  }

  public void keepFramesOf(Event event) {
    if (kept == Kept.EVENTS) {
      IntStream.rangeClosed(
              event.boxes().get(0).frame(), event.boxes().get(event.boxes().size() - 1).frame())
          .forEach(inEvents::add);
    }
  }

  /** Call once no event can begin before a frame any more. */
  public void settle(int before) {
    Map<Integer, Boolean> settled = unsettled.headMap(before);
    settled.forEach((frame, written) -> {
      boolean wanted = inEvents.remove(frame);
      if (wanted && !written) {
        folder.write(ResultFolder.pngName("masks", frame), nothingEncoded);
      } else if (written && !wanted) {
        Disk.delete(folder.workPath().resolve(ResultFolder.pngName("masks", frame)));
      }
    });
    settled.clear();
  }

  private static byte[] encoded(byte[] mask, ChangeMap like) {
    try (Mats mats = new Mats()) {
      return Pictures.encode(
          mats.own(
              Pictures.resizedMask(mats.own(Pictures.of(like.grid(), mask)), like.frameSize())),
          ".png");
    }
  }
}
