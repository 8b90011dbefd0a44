package cdetect.batch;

import cdetect.model.Failure;
import cdetect.model.Words;
import cdetect.report.ResultFolder;
import cdetect.storage.Disk;
import cdetect.storage.Inputs;
import cdetect.storage.Json;
import cdetect.storage.Lock;
import cdetect.storage.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The command that an output folder belongs to. Both write an index, so they cannot share one. */
enum FolderOwner {
  BATCH,
  EVALUATE;

  private static final String FILE = ".cdetect-command";

  /** Makes the folder, unless that would put an input or someone else's files at risk. */
  void claim(Path folder, Inputs inputs) {
    ResultFolder.refuseFile(folder);
    List<Path> taken =
        Disk.list(folder).stream()
            .filter(file -> BatchIndex.isReserved(file.getFileName().toString()))
            .toList();
    if (!taken.isEmpty() && !Files.exists(folder.resolve(BatchIndex.LOCK))) {
      throw Failure.usage(
          "--out "
              + folder
              + " has a "
              + taken.getFirst().getFileName()
              + " that is not cdetect's; choose another folder");
    }
    inputs.refuseAmong(taken.stream(), folder);
    Lock.holding(
        Disk.createFolder(folder).resolve(BatchIndex.LOCK),
        () -> {
          FolderOwner owner = of(folder).orElse(this);
          if (owner != this) {
            throw Failure.usage(
                "--out "
                    + folder
                    + " holds the results of 'cdetect "
                    + Words.of(owner)
                    + "'; choose another folder");
          }
          Disk.writeAtomically(folder.resolve(FILE), Words.of(this) + "\n");
        });
  }

  static Optional<FolderOwner> of(Path folder) {
    if (!Files.exists(folder.resolve(FILE))) {
      return inferred(folder);
    }
    String word = Text.read(folder.resolve(FILE)).strip();
    return Arrays.stream(values()).filter(owner -> Words.of(owner).equals(word)).findFirst();
  }

  /** Version 0.1.0 named no owner, but only an evaluation's rows have metrics. */
  private static Optional<FolderOwner> inferred(Path folder) {
    return indexedRows(folder).stream()
        .filter(row -> Files.exists(row.resolve(ResultFolder.REPORT)))
        .findFirst()
        .map(row -> Files.exists(row.resolve(ResultFolder.METRICS)) ? EVALUATE : BATCH)
        .or(() -> Optional.of(EVALUATE).filter(_ -> Files.exists(folder.resolve("summary.json"))));
  }

  private static List<Path> indexedRows(Path folder) {
    try {
      return Json.read(folder.resolve(BatchIndex.INDEX), JsonNode.class)
          .path("rows")
          .valueStream()
          .map(row -> folder.resolve(row.path("name").asString("")))
          .toList();
    } catch (Failure missingOrDamaged) {
      return List.of();
    }
  }
}
