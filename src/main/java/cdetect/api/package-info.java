/**
 * cdetect as a library: start at {@link cdetect.api.ChangeDetector}. Results are the records of
 * {@link cdetect.model}. No other package is meant to be called.
 */
@NullMarked
package cdetect.api;

import org.jspecify.annotations.NullMarked;
