package cdetect.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import cdetect.imaging.Mats;
import cdetect.imaging.OpenCv;
import cdetect.imaging.Pictures;
import cdetect.model.Resolution;
import cdetect.storage.Cache;
import cdetect.storage.Disk;
import cdetect.video.Mp4Writer;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;

/**
 * Runs both modes on a short clip, so that the launcher can cache the classes that they load, and
 * the profiles of the hot methods. It opens no connection.
 */
public final class AotTraining {
  private static final int FPS = 25;

  private AotTraining() {}

  /** The argument is a folder to work in, which is deleted afterwards. */
  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    PrintStream silent = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    try {
      String clip = film(Disk.createFolder(folder).resolve("clip.mp4")).toString();
      String out = folder.resolve("out").toString();
      Main.run(silent, silent, "background", "--input", clip, "--out", out, "--overwrite");
      if (Files.isDirectory(Cache.folder("models"))) {
        Main.run(
            silent,
            silent,
            "run",
            "--ref",
            clip,
            "--target",
            clip,
            "--out",
            out,
            "--overwrite",
            "--no-cache",
            "--end",
            "1",
            "--ref-end",
            "1",
            "--scales",
            "64x48",
            "--threshold",
            "0",
            "--models",
            Cache.folder("models").toString());
      }
    } finally {
      Disk.delete(folder);
    }
  }

  private static Path film(Path file) {
    OpenCv.load();
    Resolution size = new Resolution(320, 240);
    try (Mats scene = new Mats();
        Mp4Writer writer = new Mp4Writer(file, size, FPS)) {
      Mat blotches = scene.own(new Mat(30, 40, CvType.CV_8UC3));
      Core.randu(scene.own(blotches.reshape(1)), 60, 200);
      Mat wall = scene.own(Pictures.resized(blotches, size));
      for (int i = 0; i < 12 * FPS; i++) {
        try (Mats mats = new Mats()) {
          Mat picture = mats.own(wall.clone());
          for (int lane = 0; lane < 3; lane++) {
            Rect box = new Rect((4 + lane) * i % 270, 20 + 70 * lane, 50, 50);
            Mat object = mats.own(picture.submat(box));
            object.convertTo(object, -1, 0.7 - 0.6 * lane, 120 * lane);
          }
          writer.write(picture, (double) i / FPS);
        }
      }
      writer.finish();
    }
    return file;
  }
}
