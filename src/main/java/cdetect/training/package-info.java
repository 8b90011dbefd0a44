/** The product's own part in training the head. Nothing else calls it. */
@NullMarked
package cdetect.training;

import org.jspecify.annotations.NullMarked;
