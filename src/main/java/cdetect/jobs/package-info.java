/** One run, from a command's options to its result folder. */
@NullMarked
package cdetect.jobs;

import org.jspecify.annotations.NullMarked;
