package cdetect.route.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.Head;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvidenceTest {
  private static Grid row(float... values) {
    return new Grid(new Resolution(values.length, 1), values);
  }

  private static Evidence added(Grid chances, Grid boundary, Grid compared) {
    return new Evidence(new Head.Chances(chances, new Grid(chances.size()), boundary), compared);
  }

  @Test
  void eachCellListensOnlyToTheReferenceFramesThatShowIt() {
    Grid none = row(0, 0, 0, 0);
    Evidence first = added(row(0.8f, 0.8f, 0.9f, 0.9f), none, row(1, 1, 0, 0));
    Evidence second = added(row(0.2f, 0.1f, 0.8f, 0.9f), none, row(1, 0, 1, 0));
    Evidence agreeing = added(row(0.8f, 0.8f, 0, 0), none, row(1, 1, 0, 0));
    Grid fused = Evidence.fused(List.of(first, second)).change();
    assertThat(fused.at(0)).as("explained by one").isLessThan(0.2f);
    assertThat(fused.at(1))
        .as("shown by one")
        .isEqualTo(fused.at(2))
        .isBetween(0.2f, Evidence.fused(List.of(first, agreeing)).change().at(1) - 0.1f);
    assertThat(fused.at(3)).as("shown by none").isZero();
    assertThat(first.gainFrom(second.compared())).isEqualTo(0.25);
  }

  @Test
  void aNeighboursOddsRiseAsFarAsTheHeadRaisedTheNearestsAndNeverFall() {
    Grid none = row(0, 0, 0);
    Evidence screened = added(row(0.5f, 0.5f, 0.5f), none, row(1, 1, 0));
    Evidence byTheHead = added(row(0.9f, 0.1f, 0.9f), none, row(1, 1, 0));
    Evidence neighbour = added(row(0.25f, 0.25f, 0.25f), none, row(1, 1, 1));
    assertThat(neighbour.raisedAs(screened, byTheHead).change().values())
        .containsExactly(new float[] {0.75f, 0.25f, 0.25f}, within(1e-3f));
  }

  @Test
  void aBoundaryPartsObjectsThatTouch() {
    Grid chances = row(0.9f, 0.9f, 0.9f, 0.8f, 0.8f);
    Grid all = row(1, 1, 1, 1, 1);
    assertThat(added(chances, row(0, 0, 0, 0, 0), all).blobs()).hasSize(1);
    assertThat(added(chances, row(0, 0, 0.9f, 0, 0), all).blobs()).hasSize(2);
  }

  @Test
  void aRegionIsCutOffWhereItReachesWhatWasNotCompared() {
    Evidence evidence = added(row(0.9f, 0, 0, 0.8f, 0), row(0, 0, 0, 0, 0), row(1, 1, 1, 1, 0));
    assertThat(evidence.blobs().stream().map(evidence::cutsOff)).containsExactly(false, true);
  }
}
