/** A result against earlier results and accepted changes. */
@NullMarked
package cdetect.history;

import org.jspecify.annotations.NullMarked;
