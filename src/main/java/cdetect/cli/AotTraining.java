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
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/**
 * Runs both modes on tiny pictures, so that the launcher can cache the classes that they load. It
 * opens no connection.
 */
public final class AotTraining {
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
    Resolution size = new Resolution(96, 64);
    try (Mp4Writer writer = new Mp4Writer(file, size, 10)) {
      for (int i = 0; i < 15; i++) {
        try (Mats mats = new Mats()) {
          Mat picture = mats.own(new Mat(Pictures.size(size), CvType.CV_8UC3, Scalar.all(90)));
          Imgproc.rectangle(picture, new Rect(0, 0, 40, 20), Scalar.all(20), Imgproc.FILLED);
          Imgproc.rectangle(picture, new Rect(5 * i, 30, 12, 12), Scalar.all(250), Imgproc.FILLED);
          writer.write(picture, i / 10.0);
        }
      }
      writer.finish();
    }
    return file;
  }
}
