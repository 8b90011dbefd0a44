/** What was inspected, for both modes. */
@NullMarked
package cdetect.coverage;

import org.jspecify.annotations.NullMarked;
