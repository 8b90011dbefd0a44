/** Weights, and picture to features. The only package that imports DJL. */
@NullMarked
package cdetect.network;

import org.jspecify.annotations.NullMarked;
