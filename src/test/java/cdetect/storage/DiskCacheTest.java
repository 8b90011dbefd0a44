package cdetect.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
  @TempDir Path folder;

  /** Returns what the cache holds for a key, or else {@code fresh}, which it then keeps. */
  private static String get(DiskCache diskCache, String key, String fresh) {
    return diskCache.get(
        key,
        () -> fresh,
        (value, out) -> out.write(value.getBytes(UTF_8)),
        in -> new String(in.readAllBytes(), UTF_8));
  }

  private DiskCache run(long mostBytes) {
    return new DiskCache(folder, mostBytes);
  }

  private long bytes() {
    return Disk.list(folder).stream().mapToLong(file -> file.toFile().length()).sum();
  }

  @Test
  void anyDamagedOrCutFileIsAMissOrHarmless() throws IOException {
    get(run(1000), "key", "kept");
    assertThat(get(run(1000), "key", "fresh")).isEqualTo("kept");
    Path file = Disk.list(folder).get(0);
    byte[] sound = Files.readAllBytes(file);
    for (int i = 0; i < sound.length; i++) {
      byte[] damaged = sound.clone();
      damaged[i] ^= 1;
      Files.write(file, damaged);
      assertThat(get(run(1000), "key", "fresh")).isIn("kept", "fresh");
      Files.write(file, Arrays.copyOf(sound, i));
      assertThat(get(run(1000), "key", "fresh")).isEqualTo("fresh");
    }
    assertThat(get(run(1000), "key", "fresher"))
        .as("the damaged file was replaced")
        .isEqualTo("fresh");
  }

  @Test
  void theLeastRecentlyUsedGoFirst() throws IOException {
    get(run(60), "used", "a");
    get(run(60), "idle", "b");
    for (Path file : Disk.list(folder)) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
    get(run(60), "used", "");
    get(run(60), "new", "c");
    assertThat(Stream.of("used", "new", "idle").map(key -> get(run(1000), key, "gone")))
        .containsExactly("a", "c", "gone");
  }

  @Test
  void aRunTooLongForTheShelfKeepsItsStartForTheNext() {
    for (String value : List.of("1st", "2nd", "3rd")) {
      DiskCache diskCache = run(1000);
      List<String> got =
          IntStream.range(0, 100).mapToObj(key -> get(diskCache, "key " + key, value)).toList();
      assertThat(got.subList(0, 30)).containsOnly("1st");
      assertThat(got.get(99)).isEqualTo(value);
      assertThat(bytes()).isLessThanOrEqualTo(1000);
    }
  }

  @Test
  void aFolderThatCannotBeMadeCostsOnlyTheWork() throws IOException {
    Path inTheWay = Files.writeString(folder.resolve("file"), "mine");
    assertThat(get(new DiskCache(inTheWay, 1000), "key", "fresh")).isEqualTo("fresh");
    assertThat(inTheWay).hasContent("mine");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheOwnerMayEnter() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    get(run(1000), "key", "a picture");
    assertThat(Files.getPosixFilePermissions(folder))
        .contains(PosixFilePermission.OWNER_EXECUTE)
        .doesNotContain(PosixFilePermission.GROUP_EXECUTE, PosixFilePermission.OTHERS_EXECUTE);
  }
}
