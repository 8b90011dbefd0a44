package cdetect.cli;

import static org.assertj.core.api.Assertions.assertThat;

import cdetect.model.Event;
import cdetect.model.Report;
import cdetect.model.Verdict;
import cdetect.storage.Checksums;
import cdetect.storage.Disk;
import cdetect.testing.Cli;
import cdetect.testing.Scenes;
import cdetect.testing.Schemas;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** A week of one place, in stills. */
class HistoryTest {
  private static final Scenes HALL = new Scenes(1);
  private static final Rect LEFT = new Rect(90, 100, 70, 80);
  private static final Rect RIGHT = new Rect(320, 90, 70, 90);

  @TempDir Path temp;

  private enum Thing {
    SIGN,
    BALL,
    DISC_IN_THE_SIGNS_PLACE
  }

  private Path film(String name, double aside, Thing... things) {
    Mat picture = HALL.view(Scenes.Looking.SIDEWAYS, 3 + aside, 0);
    for (Thing thing : things) {
      Rect place = (thing == Thing.BALL ? RIGHT : LEFT).clone();
      place.x += (int) (aside * 227);
      if (thing == Thing.SIGN) {
        Scenes.drawObject(picture, place);
      } else {
        Point centre = new Point(place.x + place.width / 2.0, place.y + place.height / 2.0);
        Imgproc.circle(picture, centre, 42, new Scalar(250, 60, 10), Imgproc.FILLED);
        Imgproc.circle(picture, centre, 24, new Scalar(20, 250, 20), 8);
      }
    }
    return Scenes.still(temp.resolve(name + ".png"), picture);
  }

  private Report run(int exit, String name, Path target, Object... more) {
    Cli.run(
            "run",
            "--ref",
            film("ref", 0),
            "--target",
            target,
            "--out",
            temp.resolve(name),
            "--no-cache",
            List.of(more))
        .expect(exit);
    Schemas.assertValid("report", temp.resolve(name).resolve("report.json"));
    return Cli.report(temp.resolve(name));
  }

  /** From left to right. */
  private static List<Event.Status> statuses(Report report) {
    return report.events().stream()
        .sorted(Comparator.comparingInt(event -> event.bestBox().x()))
        .map(Event::status)
        .toList();
  }

  @Test
  void eachNightIsHeldAgainstTheOneBefore() {
    Report monday = run(10, "mon", film("mon", 0.02, Thing.SIGN), "--fail-on-new");
    Report tuesday =
        run(
            10,
            "tue",
            film("tue", -0.03, Thing.SIGN, Thing.BALL),
            "--previous",
            temp.resolve("mon"),
            "--fail-on-new");
    assertThat(statuses(tuesday)).containsExactly(Event.Status.KNOWN, Event.Status.NEW);
    assertThat(tuesday.events())
        .anyMatch(event -> event.firstSeen().equals(monday.events().getFirst().firstSeen()));

    Report wednesday =
        run(
            0,
            "wed",
            film("wed", 0.01, Thing.BALL),
            "--previous",
            temp.resolve("tue/report.json"),
            "--fail-on-new");
    assertThat(wednesday.findings()).isEqualTo("0 new changes, 1 known, 1 gone");
    assertThat(wednesday.verdict()).isEqualTo(Verdict.CHANGED);

    Report thursday =
        run(
            0,
            "thu",
            film("thu", 0, Thing.DISC_IN_THE_SIGNS_PLACE, Thing.BALL),
            "--previous",
            temp.resolve("tue"));
    assertThat(statuses(thursday)).containsExactly(Event.Status.NEW, Event.Status.KNOWN);
  }

  @Test
  void whatWasNotInspectedIsCarriedOnAndNeverGone() {
    run(0, "mon", film("mon", 0, Thing.SIGN));
    Report blind =
        run(0, "tue", film("tue", 0), "--previous", temp.resolve("mon"), "--ignore", "0,0,220,270");
    assertThat(blind.findings()).isEqualTo("0 new changes, 1 not checked");
    Disk.delete(temp.resolve("mon"));
    assertThat(
            statuses(
                run(0, "wed", film("wed", 0.02, Thing.SIGN), "--previous", temp.resolve("tue"))))
        .containsExactly(Event.Status.KNOWN);
  }

  @Test
  void anAcceptedThingNoLongerAlarmsButAnotherInItsPlaceDoes() {
    Path accepted = temp.resolve("accepted");
    run(0, "mon", film("mon", 0, Thing.SIGN));
    Cli.run("accept", temp.resolve("mon"), 1, 2, "--to", accepted)
        .expectFailure(2, "no change numbered 2");
    Cli.run("accept", temp.resolve("mon"), 1, "--to", accepted, "--note", "our sign").expect(0);
    String checksum = Checksums.of(Disk.list(accepted));
    assertThat(Cli.run("accept", temp.resolve("mon"), 1, "--to", accepted).expect(0).out())
        .contains("already");
    assertThat(Checksums.of(Disk.list(accepted))).isEqualTo(checksum);
    Cli.run("accept", temp.resolve("mon"), 1, "--to", temp.resolve("place"), "--any-change")
        .expect(0);
    Disk.delete(temp.resolve("mon"));

    Path other = film("other", 0.02, Thing.DISC_IN_THE_SIGNS_PLACE);
    assertThat(
            run(0, "tue", film("tue", 0.02, Thing.SIGN), "--accepted", accepted, "--fail-on-change")
                .verdict())
        .isEqualTo(Verdict.CLEAR);
    assertThat(statuses(run(10, "wed", other, "--accepted", accepted, "--fail-on-change")))
        .containsExactly(Event.Status.NEW);
    assertThat(statuses(run(0, "thu", other, "--accepted", temp.resolve("place"))))
        .containsExactly(Event.Status.ACCEPTED);

    Cli.run(
            "run",
            "--ref",
            film("again", -0.04),
            "--target",
            temp.resolve("tue.png"),
            "--accepted",
            accepted,
            "--out",
            temp.resolve("again"))
        .expect(0);
    assertThat(statuses(Cli.report(temp.resolve("again"))))
        .as("with a reference filmed again")
        .containsExactly(Event.Status.ACCEPTED);
    Path elsewhere =
        Scenes.still(
            temp.resolve("elsewhere.png"), new Scenes(2).view(Scenes.Looking.SIDEWAYS, 3, 0));
    Cli.run(
            "run",
            "--ref",
            elsewhere,
            "--target",
            elsewhere,
            "--accepted",
            accepted,
            "--out",
            temp.resolve("no"))
        .expectFailure(2, "another route");
  }

  @Test
  void aChangeMustDifferFromEveryReference() {
    Report report =
        run(
            0,
            "tue",
            film("tue", 0.02, Thing.SIGN, Thing.BALL),
            "--ref",
            film("mon", -0.02, Thing.SIGN));
    assertThat(report.events()).singleElement().matches(event -> event.bestBox().x() > 240);
    assertThat(report.inputs()).containsKeys("reference", "reference1");
  }

  @Test
  void anEventJustUnderTheThresholdIsDoubtful() {
    Path target = film("mon", 0, Thing.SIGN);
    Report report =
        run(0, "high", target, "--threshold", run(0, "usual", target).events().getFirst().score());
    assertThat(report.verdict()).isEqualTo(Verdict.CLEAR);
    assertThat(report.doubtful()).hasSize(1);
  }

  @Test
  void aBatchRowFollowsItsOwnLastRecording() throws IOException {
    film("ref", 0);
    Path list =
        Files.writeString(temp.resolve("jobs.csv"), "name,ref,target\nhall,ref.png,tonight.png\n");
    Path out = temp.resolve("out");
    film("tonight", 0, Thing.SIGN);
    Cli.run("batch", list, "--out", out, "--fail-on-new").expect(10);
    film("tonight", 0.02, Thing.SIGN);
    Cli.run("batch", list, "--out", out, "--fail-on-new").expect(0);
    assertThat(Cli.run("batch", list, "--out", out, "--fail-on-new").expect(0).err())
        .as("it is not run again")
        .isEmpty();
    Cli.run("batch", list, "--out", out, "--fail-on-new", "--previous", "none").expect(10);
  }
}
