/** Names and coordinates along a reference. */
@NullMarked
package cdetect.places;

import org.jspecify.annotations.NullMarked;
