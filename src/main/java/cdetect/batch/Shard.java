package cdetect.batch;

import cdetect.model.Failure;
import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.Arrays;

/**
 * One of {@code count} processes that share a batch. It takes every row whose number leaves {@code
 * index} over.
 */
public record Shard(int index, int count) {
  public static final Shard ALL = new Shard(0, 1);

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Shard parse(String text) {
    int[] parts =
        text.matches("\\d{1,6}/\\d{1,6}")
            ? Arrays.stream(text.split("/")).mapToInt(Integer::parseInt).toArray()
            : new int[2];
    if (parts[0] >= parts[1]) {
      throw Failure.usage("--shard '" + text + "': expected I/N, with I from 0 to N - 1");
    }
    return new Shard(parts[0], parts[1]);
  }

  public boolean has(int row) {
    return row % count == index;
  }
}
