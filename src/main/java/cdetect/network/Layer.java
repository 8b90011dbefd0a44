package cdetect.network;

/** Where features are taken from. */
public enum Layer {
  /** VGG's third block, pooled: a cell for 8 pixels. */
  POOL3(5),
  /** VGG's fourth block: a cell for 8 pixels. */
  CONV4(6),
  /** VGG's fifth block: a cell for 16 pixels. */
  CONV5(8),
  /** VGG's fifth block, pooled: a cell for 32 pixels. */
  POOL5(9),
  /** DINOv2's patch tokens after its third block: a cell for 14 pixels. */
  BLOCK3(3),
  /** The same after its sixth block. */
  BLOCK6(6),
  /** The same after its ninth block. */
  BLOCK9(9),
  /** The same after its last block. */
  PATCHES(12);

  /** The layer's number in the graph. */
  final int tap;

  Layer(int tap) {
    this.tap = tap;
  }
}
