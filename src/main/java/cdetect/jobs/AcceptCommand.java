package cdetect.jobs;

import cdetect.history.Decisions;
import cdetect.model.Failure;
import cdetect.settings.Checks;
import cdetect.settings.Setting;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code accept} command. */
public record AcceptCommand(
    @Setting(label = "DIR", value = "The route's folder of accepted changes.") @Nullable Path to,
    @Setting("Accept the place itself, whatever is there: a screen, a door, a parking bay.")
        boolean anyChange,
    @Setting(label = "TEXT", value = "Why, for whoever reads the folder.") @Nullable String note) {
  public static final AcceptCommand DEFAULTS = new AcceptCommand(null, false, null);

  /** Takes a result and the numbers of its changes, and returns a line for each. */
  public List<String> run(List<String> operands) {
    List<String> ids = operands.subList(1, operands.size());
    if (ids.isEmpty() || !ids.stream().allMatch(id -> id.matches("\\d{1,9}"))) {
      throw Failure.usage("'cdetect accept' needs a result, and then the numbers of its changes");
    }
    return Decisions.accept(
        Path.of(operands.getFirst()),
        ids.stream().map(Integer::valueOf).toList(),
        Checks.required("to DIR", to),
        anyChange,
        note);
  }
}
