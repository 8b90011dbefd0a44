package cdetect.report;

import static java.util.Objects.requireNonNull;

import cdetect.imaging.Pictures;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.storage.Checksums;
import cdetect.storage.Disk;
import cdetect.storage.Inputs;
import cdetect.storage.Json;
import cdetect.storage.Lock;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import tools.jackson.databind.JsonNode;

/**
 * The folder that a run writes. {@code report.json} comes last, so a folder that has it is
 * complete. An earlier result stays whole until the new one is: the new one is built in a
 * sub-folder.
 */
public final class ResultFolder implements AutoCloseable {
  public static final String REPORT = "report.json";
  public static final String METRICS = "metrics.json";
  public static final String THRESHOLDS = "thresholds.png";
  static final String EVENT_LOG = "events.jsonl";
  public static final String EVENTS = "events.csv";
  static final String GEOJSON = "events.geojson";
  public static final String PAGE = "report.html";
  static final String VIDEO = "review.mp4";

  /** Names a folder for a time. */
  public static final DateTimeFormatter DATED = DateTimeFormatter.ofPattern("uuuu-MM-dd_HH-mm-ss");

  /**
   * Is there, and locked, while a run writes. Unlocked, it marks the remains of a run that died.
   */
  private static final String MARKER = ".cdetect-running";

  private static final String STAGING = ".cdetect-new";
  private static final List<String> FILES =
      List.of(REPORT, METRICS, PAGE, EVENTS, GEOJSON, EVENT_LOG, VIDEO, THRESHOLDS);
  private static final List<String> FOLDERS = List.of("maps", "masks", "views", "events");
  private static final Pattern NUMBERED =
      Pattern.compile("\\w+/\\d{6,}(-[a-z]+)?\\.(png|jpg)|events/\\d+(-loop)?\\.(jpg|mp4)");

  private final Path folder;
  private final Path work;
  private final Lock lock;
  private final boolean created;
  private boolean committed;
  private @Nullable String index;
  private Runnable beforeReplacing = () -> {};

  private ResultFolder(Path folder, boolean created) {
    this.folder = folder;
    this.created = created;
    Lock taken = Lock.attempt(folder.resolve(MARKER));
    if (taken == null) {
      throw Failure.usage(folder + " is being written by another run");
    }
    lock = taken;
    Disk.delete(folder.resolve(STAGING));
    work = resultFiles(folder).isEmpty() ? folder : Disk.createFolder(folder.resolve(STAGING));
  }

  /** Makes a new folder under {@code cdetect-out}, named for the time. */
  public static ResultFolder fresh() {
    Path parent = Disk.createFolder(Path.of("cdetect-out"));
    String name = LocalDateTime.now(ZoneId.systemDefault()).format(DATED);
    for (int attempt = 1; ; attempt++) {
      Path folder = parent.resolve(attempt == 1 ? name : name + "_" + attempt);
      try {
        return new ResultFolder(Files.createDirectory(folder), true);
      } catch (FileAlreadyExistsException e) {
        // Another run began in the same second.
      } catch (IOException e) {
        throw Failure.writing(folder, e);
      }
    }
  }

  /**
   * Takes a folder that is absent or empty or, with {@code overwrite}, holds an earlier result that
   * none of the inputs is part of.
   */
  public static ResultFolder at(Path folder, boolean overwrite, Inputs inputs) {
    boolean existed = Files.exists(folder);
    refuseFile(folder);
    if (!overwrite && !Disk.list(folder).isEmpty()) {
      throw Failure.usage(
          "--out "
              + folder
              + " is not empty; choose another folder, or add --overwrite to replace an earlier result");
    }
    List<Path> inTheWay = resultFiles(folder);
    if (!inTheWay.isEmpty()
        && !Files.exists(folder.resolve(MARKER))
        && !isReport(folder.resolve(REPORT))) {
      throw Failure.usage(
          "--overwrite replaces only cdetect's own results, and "
              + inTheWay.get(0)
              + " is not part of one");
    }
    for (Path result : List.of(folder, folder.resolve(STAGING))) {
      inputs.refuseAmong(
          Stream.concat(resultFiles(result).stream(), FOLDERS.stream().map(result::resolve)),
          folder);
    }
    return new ResultFolder(Disk.createFolder(folder), !existed);
  }

  /** Lets a result that is known to be cdetect's be replaced, even if it has lost its report. */
  public static void allowReplacing(Path folder) {
    if (!isReport(folder.resolve(REPORT)) && !Files.exists(folder.resolve(MARKER))) {
      Disk.write(folder.resolve(MARKER), new byte[0]);
    }
  }

  /** A checksum that changes when a result's report does, or any file is lost or cut short. */
  public static String inventory(Path folder) {
    return Checksums.of(
        Checksums.of(List.of(folder.resolve(REPORT)))
            + resultFiles(folder).stream()
                .map(file -> file.getFileName() + " " + file.toFile().length())
                .toList());
  }

  /** Copies a result's own files. */
  public static void copy(Path folder, Path to) {
    resultFiles(folder).forEach(file -> Disk.linkOrCopy(file, to.resolve(folder.relativize(file))));
  }

  public static void refuseFile(Path out) {
    if (Files.exists(out) && !Files.isDirectory(out)) {
      throw Failure.usage("--out " + out + " is a file, not a folder");
    }
  }

  private static boolean isReport(Path file) {
    try {
      JsonNode report = Json.read(file, JsonNode.class);
      return report.has("schemaVersion") && report.has("verdict");
    } catch (Failure e) {
      return false;
    }
  }

  /** The files in a folder that have a result's names, the report first. */
  private static List<Path> resultFiles(Path folder) {
    return Stream.concat(
            FILES.stream()
                .flatMap(name -> Stream.of(name, name + Disk.PARTIAL))
                .map(folder::resolve)
                .filter(Files::isRegularFile),
            FOLDERS.stream()
                .flatMap(name -> Disk.list(folder.resolve(name)).stream())
                .filter(file ->
                    NUMBERED
                        .matcher(
                            requireNonNull(file.getParent()).getFileName()
                                + "/"
                                + file.getFileName())
                        .matches()))
        .toList();
  }

  /** Where the result will be. */
  public Path path() {
    return folder;
  }

  /** Where the result is while it is being written. */
  public Path workPath() {
    return work;
  }

  /** The picture stays the caller's. */
  public void writePng(String kind, int frame, Mat picture) {
    write(pngName(kind, frame), Pictures.encode(picture, ".png"));
  }

  static String pngName(String kind, int frame) {
    return kind + "/" + numbered(frame) + ".png";
  }

  public void write(String name, byte[] bytes) {
    Path file = work.resolve(name);
    Disk.createFolder(requireNonNull(file.getParent()));
    Disk.write(file, bytes);
  }

  static String numbered(int frame) {
    String digits = Integer.toString(frame);
    return "0".repeat(Math.max(0, 6 - digits.length())) + digits;
  }

  /** Notes the page that lists this result among others. */
  public void listedIn(Path page) {
    index = folder.relativize(page).toString().replace(File.separatorChar, '/');
  }

  /** That page's address, if there is one. */
  @Nullable String index() {
    return index;
  }

  /** Sets what to do once the new result is complete, if there is an earlier one to replace. */
  public void beforeReplacing(Runnable action) {
    beforeReplacing = action;
  }

  /** Completes the result, in place of any earlier one. */
  public void commit(Report report) {
    Json.write(work.resolve(REPORT), report);
    if (!work.equals(folder)) {
      beforeReplacing.run();
      deleteResult();
      for (Path file : resultFiles(work).reversed()) {
        Disk.move(file, folder.resolve(work.relativize(file)));
      }
    }
    committed = true;
  }

  private void deleteResult() {
    resultFiles(folder).forEach(Disk::delete);
    FOLDERS.stream().map(folder::resolve).forEach(ResultFolder::deleteIfEmpty);
  }

  private static void deleteIfEmpty(Path folder) {
    if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS) && Disk.list(folder).isEmpty()) {
      Disk.delete(folder);
    }
  }

  /**
   * After a failure, what was written stays, with its marker, for {@code --overwrite} to replace.
   */
  @Override
  public void close() {
    try (lock) {
      Disk.delete(folder.resolve(STAGING));
      if (committed || isReport(folder.resolve(REPORT)) || resultFiles(folder).isEmpty()) {
        Disk.delete(folder.resolve(MARKER));
      }
    }
    if (created) {
      deleteIfEmpty(folder);
    }
  }
}
