/** Foreground for a fixed camera, by Tavakkoli et al.'s kernel density model. */
@NullMarked
package cdetect.background;

import org.jspecify.annotations.NullMarked;
