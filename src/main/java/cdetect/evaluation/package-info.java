/** Truth, and the figures that compare a result with it. */
@NullMarked
package cdetect.evaluation;

import org.jspecify.annotations.NullMarked;
