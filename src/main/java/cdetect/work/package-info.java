/** Threads, progress and stage timings. */
@NullMarked
package cdetect.work;

import org.jspecify.annotations.NullMarked;
