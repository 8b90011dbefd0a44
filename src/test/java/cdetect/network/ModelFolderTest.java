package cdetect.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cdetect.model.Exit;
import cdetect.testing.StandInHub;
import cdetect.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ModelFolderTest {
  private static byte[] vgg13;
  @TempDir Path folder;

  @BeforeAll
  static void generate() throws IOException {
    vgg13 = GeneratedWeights.vgg13();
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "REDIRECTS", "IGNORES_RANGE", "BUSY_AT_FIRST"})
  void downloadsOnceFromAnyWorkingHub(StandInHub.Manner manner) throws IOException {
    try (StandInHub hub = new StandInHub(vgg13, manner)) {
      ModelFolder models = new ModelFolder(folder, hub.hub());
      models.fetch(Architecture.VGG13, Progress.SILENT);
      int requests = hub.requests();
      models.fetch(Architecture.VGG13, Progress.SILENT);
      assertThat(Arrays.mismatch(Files.readAllBytes(models.file(Architecture.VGG13)), vgg13))
          .isEqualTo(-1);
      assertThat(hub.requests()).isEqualTo(requests);
    }
  }

  @Test
  void leavesTheUnusedTensorsOnTheHub() throws IOException {
    try (StandInHub hub =
        new StandInHub(Arrays.copyOf(vgg13, vgg13.length + 1_000_000), StandInHub.Manner.PLAIN)) {
      new ModelFolder(folder, hub.hub()).fetch(Architecture.VGG13, Progress.SILENT);
      assertThat(hub.bytesSent()).isEqualTo(vgg13.length);
    }
  }

  @ParameterizedTest
  @CsvSource({"REFUSES,403", "CUTS_SHORT,cut short"})
  void aFailedDownloadSaysWhatToDoAndLeavesNothing(StandInHub.Manner manner, String cause)
      throws IOException {
    try (StandInHub hub = new StandInHub(vgg13, manner)) {
      ModelFolder models = new ModelFolder(folder, hub.hub());
      assertThatThrownBy(() -> models.fetch(Architecture.VGG13, Progress.SILENT))
          .hasMessageContainingAll(cause, "--models")
          .extracting("exit")
          .isEqualTo(Exit.MACHINE);
      assertThat(models.file(Architecture.VGG13)).doesNotExist();
    }
  }

  @Test
  void aDamagedFileIsReplacedOrElseRefused() throws IOException {
    byte[] damaged = vgg13.clone();
    damaged[damaged.length / 2] ^= 1;
    ModelFolder offline = new ModelFolder(folder, null);
    Files.createDirectories(offline.file(Architecture.VGG13).getParent());
    Files.write(offline.file(Architecture.VGG13), damaged);
    assertThatThrownBy(() -> offline.fetch(Architecture.VGG13, Progress.SILENT))
        .hasMessageContaining("checksum");
    try (StandInHub hub = new StandInHub(vgg13, StandInHub.Manner.PLAIN)) {
      new ModelFolder(folder, hub.hub()).fetch(Architecture.VGG13, Progress.SILENT);
    }
    assertThat(offline.isSound(Architecture.VGG13)).isTrue();
  }
}
