package cdetect.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.api.RouteOptions;
import cdetect.imaging.Ignored;
import cdetect.imaging.OpenCv;
import cdetect.jobs.Mode;
import cdetect.model.Resolution;
import cdetect.model.Span;
import cdetect.settings.ConfigFile;
import cdetect.storage.Disk;
import cdetect.testing.Mutations;
import cdetect.video.Extent;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ParserFuzzTest {
  private static final Path FOLDER = Disk.createFolder(Path.of("target/fuzz"));

  private static Path written(String name, String text, long seed) {
    Disk.write(FOLDER.resolve(name), Mutations.of(text, seed).getBytes(UTF_8));
    return FOLDER.resolve(name);
  }

  @Property(seed = "1", tries = 2000)
  void regions(@ForAll long seed) {
    OpenCv.load();
    Mutations.assertAcceptedOrExplained(() ->
        Ignored.of(
            RouteOptions.defaults()
                .with("ignore", Mutations.of("10,20,30,40", seed))
                .input()
                .ignore(),
            List.of(),
            new Resolution(64, 48)));
  }

  @Property(seed = "1", tries = 2000)
  void vdaoText(@ForAll long seed) {
    Extent extent = new Extent(9, new Span(0, 1), true, List.of());
    Mutations.assertAcceptedOrExplained(() ->
        score(
            new TruthFile(written("a.txt", "jar0 1 10 20 30 40 0\r\njar0 12 0 0 0 0 0\n", seed))
                .fitted(new Resolution(64, 48), extent, extent)));
  }

  @Property(seed = "1", tries = 2000)
  void truthJson(@ForAll long seed) {
    String sound =
        "{\"width\":64,\"height\":48,\"fps\":10,\"frames\":2,\"alignment\":[0,null],\"changes\":[{\"boxes\":[{\"frame\":0,\"x\":10,\"y\":20,\"width\":30,\"height\":4}]}]}";
    Mutations.assertAcceptedOrExplained(() -> score(Truth.read(written("a.json", sound, seed))));
  }

  @Property(seed = "1", tries = 2000)
  void configurations(@ForAll long seed) {
    Mutations.assertAcceptedOrExplained(() ->
        ConfigFile.read(
            written(
                "a.toml",
                "threshold = 0.4\nstart = \"1:05\"\nignore = [\"1,2,3,4\"]\nscales = \"64x48\"\n",
                seed),
            Mode.RUN.settings()));
  }

  private static void score(Truth truth) {
    new PixelGrid(truth).inside(0);
  }
}
