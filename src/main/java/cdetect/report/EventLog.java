package cdetect.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.storage.Json;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * {@code events.jsonl}: each event is appended as it ends, so a crash loses none. It reads as a
 * list, from the file, so that a long recording's events take next to no memory.
 */
public final class EventLog extends AbstractList<Event> implements RandomAccess, AutoCloseable {
  private final Path file;
  private final RandomAccessFile lines;
  private long[] ends = new long[1];
  private int size;

  public EventLog(ResultFolder folder) {
    file = folder.workPath().resolve(ResultFolder.EVENT_LOG);
    try {
      lines = new RandomAccessFile(file.toFile(), "rw");
    } catch (IOException e) {
      throw Failure.writing(file, e);
    }
  }

  @Override
  public boolean add(Event event) {
    byte[] line = (Json.line(event) + "\n").getBytes(UTF_8);
    try {
      lines.seek(ends[size]);
      lines.write(line);
    } catch (IOException e) {
      throw Failure.writing(file, e);
    }
    ends = size + 1 < ends.length ? ends : Arrays.copyOf(ends, 2 * ends.length);
    ends[size + 1] = ends[size] + line.length;
    size++;
    return true;
  }

  @Override
  public Event get(int index) {
    byte[] line = new byte[(int) (ends[Objects.checkIndex(index, size) + 1] - ends[index])];
    try {
      lines.seek(ends[index]);
      lines.readFully(line);
      return Json.MAPPER.readValue(line, Event.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void close() {
    try {
      lines.close();
    } catch (IOException e) {
      throw Failure.writing(file, e);
    }
  }
}
