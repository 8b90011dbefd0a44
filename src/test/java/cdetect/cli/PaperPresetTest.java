package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.imaging.Pictures;
import cdetect.network.Architecture;
import cdetect.network.GeneratedWeights;
import cdetect.network.ModelFolder;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import cdetect.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.imgcodecs.Imgcodecs;

class PaperPresetTest {
  @TempDir Path temp;
  private Path reference;
  private Path target;
  private Path out;

  @BeforeEach
  void drawAPairOfStills() {
    Mat picture = Scenes.texture(1, Scenes.SIZE);
    reference = Scenes.still(temp.resolve("ref.png"), picture);
    Scenes.drawObject(picture, new Rect(300, 100, 90, 90));
    target = Scenes.still(temp.resolve("target.png"), picture);
    out = temp.resolve("out");
  }

  private Cli run(Object... more) {
    return Cli.run(
        "run",
        "--preset",
        "paper",
        "--ref",
        reference,
        "--target",
        target,
        "--out",
        out,
        List.of(more));
  }

  private void assertMapPeaksAtTheObject() {
    Mat map =
        Pictures.resized(
            Pictures.read(
                out.resolve(Cli.report(out).frames().get(0).map()), Imgcodecs.IMREAD_ANYDEPTH),
            Scenes.SIZE);
    assertThat(map.depth()).isEqualTo(CvType.CV_16U);
    assertThat(map.get(145, 345)[0]).isGreaterThan(Math.max(1000, 5 * map.get(145, 60)[0]));
  }

  @Test
  void vgg13RunsFromAModelsFolderInFloat32() throws IOException {
    ModelFolder models = new ModelFolder(temp.resolve("models"), null);
    for (Architecture network : List.of(Architecture.VGG13, Architecture.VGG16)) {
      Files.createDirectories(models.file(network).getParent());
    }
    Files.write(models.file(Architecture.VGG13), GeneratedWeights.vgg13());
    ModelFolder.cache().fetch(Architecture.VGG16, Progress.SILENT);
    Files.copy(ModelFolder.cache().file(Architecture.VGG16), models.file(Architecture.VGG16));
    run("--models", models.folder(), "--scales", "512x288").expect(0);
    assertThat(Cli.report(out).settings())
        .containsEntry("network", "vgg13")
        .containsEntry("precision", "float32");
    assertMapPeaksAtTheObject();
  }

  @Test
  void znccFindsTheObject() {
    run("--method", "zncc").expect(0);
    assertMapPeaksAtTheObject();
  }

  @Test
  void missingWeightsAreTheMachinesFault() {
    run("--models", temp.resolve("nothing")).expectFailure(4, "model.safetensors", "models fetch");
    assertThat(out).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({",no such file", "'',empty", "hello,not a readable video"})
  void badInputGetsOneLine(String content, String cause) throws IOException {
    target = temp.resolve("bad.mp4");
    if (content != null) {
      Files.writeString(target, content);
    }
    run().expectFailure(3, "bad.mp4", cause);
  }
}
