/** Regions over time become events, for both modes. */
@NullMarked
package cdetect.events;

import org.jspecify.annotations.NullMarked;
