package cdetect.imaging;

import cdetect.storage.Build;
import cdetect.storage.NativeLibraries;
import java.nio.file.Path;
import org.opencv.core.Core;

/** Loads OpenCV from the cache, where its own loader would unpack it anew on every start. */
public final class OpenCv {
  private static boolean loaded;

  private OpenCv() {}

  public static synchronized void load() {
    if (loaded) {
      return;
    }
    NativeLibraries.load(
        "opencv",
        folder -> {
          Path library =
              folder.resolve(
                  System.mapLibraryName(
                      "opencv_java" + Build.version("opencv").replaceAll("\\.|-.*", "")));
          NativeLibraries.unpack(
              "/nu/pattern/opencv/" + platform() + "/" + library.getFileName(), library);
          System.load(library.toString());
        });
    Core.setNumThreads(0); // The workers are the only threads.
    loaded = true;
  }

  private static String platform() {
    String system = System.getProperty("os.name");
    String folder =
        system.startsWith("Mac") ? "osx" : system.startsWith("Windows") ? "windows" : "linux";
    return folder + (System.getProperty("os.arch").equals("aarch64") ? "/ARMv8" : "/x86_64");
  }
}
