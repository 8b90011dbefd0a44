package cdetect.route.comparison;

import cdetect.imaging.Grid;
import cdetect.model.Resolution;
import cdetect.network.FeatureMap;
import cdetect.network.Layer;
import cdetect.network.Network;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The cues that come from the networks: cosine distances at several depths and radii. */
final class FeatureCues {
  /** VGG's floor, in mean lengths of a layer's vectors. */
  private static final double FLOOR = 0.4;

  /** How far one object may reach, and how far it may have moved, in DINOv2's patches. */
  private static final int REACH = 6;

  private static final double OBJECT_SHARPNESS = 12;

  private FeatureCues() {}

  /** Returns the deepest layer's features. */
  static Pair.Features addVgg(Cues cues, Pair pair, Network vgg, Resolution size) {
    List<Pair.Features> layers = pair.features(vgg, size, Layer.POOL3, Layer.CONV4, Layer.CONV5);
    cues.add("vgg.present", Grid.of(cues.grid(), _ -> 1));
    addVggLayer(cues, "vgg.pool3", layers.get(0), 2);
    addVggLayer(cues, "vgg.conv4", layers.get(1), 1, 3);
    addVggLayer(cues, "vgg.conv5", layers.get(2), 1);
    return layers.getLast();
  }

  private static void addVggLayer(Cues cues, String name, Pair.Features layer, int... radii) {
    Grid now = UnitVectors.lengths(layer.target());
    Grid before = UnitVectors.lengths(layer.reference());
    double floor = FLOOR * (now.mean() + before.mean()) / 2 + 1e-6;
    float[] origin = new float[layer.target().channels()];
    cues.addMatches(
        name,
        new CostVolume(
            new UnitVectors(layer.target(), origin, floor),
            new UnitVectors(layer.reference(), origin, floor),
            radii[radii.length - 1]),
        radii);
    cues.add(
        name + ".gain",
        Grid.of(now.size(), cell -> Math.log((now.at(cell) + floor) / (before.at(cell) + floor))));
  }

  /** Needs the pixels' cues, and returns the deepest layer's features. */
  static Pair.Features addDino(Cues cues, Pair pair, Network dino, Resolution size) {
    List<Pair.Features> layers =
        pair.features(dino, size, Layer.BLOCK3, Layer.BLOCK6, Layer.BLOCK9, Layer.PATCHES);
    cues.add("dino.present", Grid.of(cues.grid(), _ -> 1));
    addCentred(cues, "dino.block3", layers.get(0));
    addCentred(cues, "dino.block6", layers.get(1));
    addCentred(cues, "dino.block9", layers.get(2));
    Pair.Features last = layers.getLast();
    float[] origin = new float[last.target().channels()];
    UnitVectors target = new UnitVectors(last.target(), origin, 0);
    UnitVectors reference = new UnitVectors(last.reference(), origin, 0);
    CostVolume across = new CostVolume(target, reference, REACH);
    cues.addMatches("dino.block12", across, 1, 3, REACH);
    cues.add("dino.shift.target", across.displacement());
    cues.add("dino.shift.reference", across.reversed().displacement());
    addObjects(cues, "dino.object.target", target);
    addObjects(cues, "dino.object.reference", reference);
    return last;
  }

  /** The earlier blocks' tokens have a large part in common, which would hide their differences. */
  private static void addCentred(Cues cues, String name, Pair.Features layer) {
    FeatureMap target = layer.target();
    float[] centre = target.pooled();
    float[] other = layer.reference().pooled();
    for (int c = 0; c < centre.length; c++) {
      centre[c] = (centre[c] + other[c]) / 2;
    }
    cues.addMatches(
        name,
        new CostVolume(
            new UnitVectors(target, centre, 0), new UnitVectors(layer.reference(), centre, 0), 3),
        1,
        3);
  }

  /** How much each patch stands out in its own picture, and distances averaged over its object. */
  private static void addObjects(Cues cues, String name, UnitVectors picture) {
    CostVolume self = new CostVolume(picture, picture, REACH);
    cues.add(name + ".outline", self.meanAt(1));
    cues.add(name + ".contrast", self.meanAt(3));
    String[] pooled =
        Stream.of("dino.block12.%s1", "dino.block6.%s1", "pixels.chroma.%s2")
            .flatMap(cue -> Stream.of("target", "reference").map(side -> cue.replace("%s", side)))
            .toArray(String[]::new);
    Grid[] means =
        self.pooled(
            OBJECT_SHARPNESS,
            Arrays.stream(pooled)
                .map(cue -> cues.get(cue).resized(picture.size()))
                .toArray(Grid[]::new));
    for (int k = 0; k < pooled.length; k++) {
      cues.add(name + "." + pooled[k], means[k]);
    }
  }
}
