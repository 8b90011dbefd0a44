package cdetect.jobs.settings;

/**
 * One of {@code count} processes that share a batch. It takes every row whose number leaves {@code
 * index} over.
 */
public record Shard(int index, int count) {
  public static final Shard ALL = new Shard(0, 1);

  static Shard parse(String text) {
    String expected = "I/N, with I from 0 to N - 1";
    String[] parts = Option.matching(text, "\\d{1,6}/\\d{1,6}", expected).split("/", 2);
    Shard shard = new Shard(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    if (shard.index >= shard.count) {
      throw new IllegalArgumentException(expected);
    }
    return shard;
  }

  public boolean has(int row) {
    return row % count == index;
  }
}
