package cdetect.storage;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShelfTest {
  @TempDir Path folder;

  private List<Path> files() {
    return Disk.list(folder).stream().filter(file -> file.toString().endsWith(".gz")).toList();
  }

  @Test
  void anyDamagedByteIsAMissOrHarmless() throws IOException {
    Shelf shelf = new Shelf(folder, 1000);
    shelf.put("key", new Span(1, 2));
    assertThat(shelf.get("key", Span.class)).contains(new Span(1, 2));
    byte[] sound = Files.readAllBytes(files().get(0));
    for (int i = 0; i < sound.length; i++) {
      byte[] damaged = sound.clone();
      damaged[i] ^= 1;
      Files.write(files().get(0), damaged);
      assertThat(shelf.get("key", Span.class)).isIn(Optional.empty(), Optional.of(new Span(1, 2)));
    }
  }

  @Test
  void theLeastRecentlyUsedGoFirst() throws IOException {
    Shelf shelf = new Shelf(folder, 60);
    shelf.put("used", "a");
    shelf.put("idle", "b");
    for (Path file : files()) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
    shelf.get("used", String.class);
    shelf.put("new", "c");
    assertThat(
            Stream.of("used", "idle", "new")
                .filter(key -> shelf.get(key, String.class).isPresent()))
        .containsExactly("used", "new");
  }
}
