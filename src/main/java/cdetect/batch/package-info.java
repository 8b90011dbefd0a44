/** Many jobs as one command: batches and evaluations, with resume. */
@NullMarked
package cdetect.batch;

import org.jspecify.annotations.NullMarked;
