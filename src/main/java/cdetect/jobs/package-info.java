/** One run, from inputs to result folder; batches and evaluations, with resume. */
@NullMarked
package cdetect.jobs;

import org.jspecify.annotations.NullMarked;
