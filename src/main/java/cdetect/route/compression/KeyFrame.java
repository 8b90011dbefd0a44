package cdetect.route.compression;

/**
 * A frame that stands for the moments around it.
 *
 * @param descriptor pooled VGG16 features, of length 1
 * @param obscured whether the picture shows nothing, as with a covered lens or a frozen feed
 */
public record KeyFrame(int number, double time, float[] descriptor, boolean obscured) {}
