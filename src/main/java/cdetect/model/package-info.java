/** Plain values that every other package speaks in. */
@NullMarked
package cdetect.model;

import org.jspecify.annotations.NullMarked;
