package cdetect.route.compression;

/**
 * A frame that stands for the moments around it.
 *
 * @param descriptor pooled VGG16 features, of length 1
 * @param blank whether the picture shows nothing, as with a covered lens
 * @param repeated whether it is the very picture of the key frame before: a stop, or a frozen feed
 */
public record KeyFrame(
    int number, double time, float[] descriptor, boolean blank, boolean repeated) {}
