/** Many jobs as one command: batches and evaluations, with resume. */
@NullMarked
package cdetect.jobs.many;

import org.jspecify.annotations.NullMarked;
