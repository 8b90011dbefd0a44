/** Every option, its values and defaults, wherever it is given. */
@NullMarked
package cdetect.jobs.settings;

import org.jspecify.annotations.NullMarked;
