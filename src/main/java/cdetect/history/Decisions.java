package cdetect.history;

import static java.util.Objects.requireNonNull;

import cdetect.model.Box;
import cdetect.model.Event;
import cdetect.model.Failure;
import cdetect.model.Report;
import cdetect.storage.Disk;
import cdetect.storage.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A folder of accepted changes: a JSON file and a picture for each. */
public final class Decisions {
  /** What a decision's file holds. */
  record Decision(int schemaVersion, boolean anyChange, @Nullable String note, Event event) {
    Decision {
      requireNonNull(event.origin());
      Box _ = event.bestBox();
    }
  }

  private Decisions() {}

  /** Every decision's files, in order. */
  public static List<Path> files(Path folder) {
    return Disk.list(folder).stream()
        .filter(file -> file.getFileName().toString().matches("(?s)[^.].*\\.(json|jpg)"))
        .toList();
  }

  public static List<Remembered> read(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw Failure.input(folder, "no such folder of accepted changes; 'cdetect accept' makes one");
    }
    return files(folder).stream()
        .filter(file -> file.toString().endsWith(".json"))
        .map(file -> {
          Decision decision = Json.read(file, Decision.class);
          Remembered accepted = new Remembered(decision.event(), folder, decision.anyChange());
          if (!Files.exists(accepted.picture())) {
            throw Failure.input(
                file, "its picture is missing; restore that, or delete this file too");
          }
          return accepted;
        })
        .toList();
  }

  /** Accepts some events of a result, or none if one cannot be. Returns a line for each. */
  public static List<String> accept(
      Path result, List<Integer> ids, Path folder, boolean anyChange, @Nullable String note) {
    EarlierResult earlier = EarlierResult.read(result);
    if (!earlier.isOfARoute()) {
      throw Failure.usage(
          result + " is a fixed camera's result; leave a part of its picture out with --ignore");
    }
    List<Remembered> chosen = ids.stream().distinct().map(id -> find(earlier, id)).toList();
    String recording =
        requireNonNull(earlier.report().inputs().get("target")).sha256().substring(0, 8);
    Disk.createFolder(folder);
    return chosen.stream().map(one -> write(one, folder, recording, anyChange, note)).toList();
  }

  private static Remembered find(EarlierResult earlier, int id) {
    Remembered found =
        earlier.events().stream()
            .filter(one -> one.event().id() == id)
            .findFirst()
            .orElseThrow(() -> Failure.usage(earlier.folder() + " has no change numbered " + id));
    if (!Files.exists(found.picture())) {
      throw Failure.input(
          found.picture(),
          "the picture of change " + id + " is missing, so it could not be recognised again");
    }
    return found;
  }

  private static String write(
      Remembered one, Path folder, String recording, boolean anyChange, @Nullable String note) {
    Event event = one.event();
    Box box = event.bestBox();
    String name =
        String.format(Locale.ROOT, "%s-%06d-%d-%d", recording, box.frame(), box.x(), box.y());
    Path file = folder.resolve(name + ".json");
    Decision before = Files.exists(file) ? Json.read(file, Decision.class) : null;
    Event kept =
        new Event(
                event.id(),
                event.kind(),
                event.start(),
                event.end(),
                event.score(),
                event.bestFrame(),
                List.of(box))
            .edit(draft -> {
              draft.firstSeen = event.firstSeen();
              draft.origin = one.origin().of(box).withPicture(name + ".jpg");
            });
    Decision decision =
        before == null
            ? new Decision(Report.SCHEMA_VERSION, anyChange, note, kept)
            : new Decision(
                before.schemaVersion(),
                anyChange || before.anyChange(),
                note == null ? before.note() : note,
                before.event());
    Path picture = folder.resolve(name + ".jpg");
    if (decision.equals(before) && Files.exists(picture)) {
      return "Change " + event.id() + " is already accepted: " + file;
    }
    Disk.writeAtomically(picture, out -> Files.copy(one.picture(), out));
    Json.write(file, decision);
    return "Accepted change " + event.id() + ": " + file;
  }
}
