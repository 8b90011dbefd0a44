package cdetect.testing;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Exit;
import cdetect.model.Failure;
import java.util.List;
import java.util.Random;

/** Seeded damage to a sound text, for fuzzing its parser. */
public final class Mutations {
  private static final List<String> SPLINTERS =
      List.of(
          "",
          "-",
          "0",
          "99999999999999999999",
          "2147483647",
          ",",
          " ",
          "\n",
          "\"",
          "[",
          "}",
          ".",
          "e",
          "null",
          "٣",
          "\0",
          "é");

  private Mutations() {}

  public static String of(String text, long seed) {
    Random random = new Random(seed);
    StringBuilder mutated = new StringBuilder(text);
    for (int left = random.nextInt(3); left >= 0; left--) {
      int at = random.nextInt(mutated.length() + 1);
      mutated.replace(at, at + random.nextInt(4), SPLINTERS.get(random.nextInt(SPLINTERS.size())));
    }
    return mutated.toString();
  }

  /** Runs a parser, which must accept its input or refuse it in one line as the user's mistake. */
  public static void assertAcceptedOrExplained(Runnable parser) {
    try {
      parser.run();
    } catch (Failure refused) {
      assertThat(refused.exit()).isIn(Exit.USAGE, Exit.INPUT);
      assertThat(refused.getMessage()).doesNotContain("\n", "Exception");
    }
  }
}
