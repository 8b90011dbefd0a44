/** The result folder: JSON, images and the review page. */
@NullMarked
package cdetect.report;

import org.jspecify.annotations.NullMarked;
