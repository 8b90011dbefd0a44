/** Binds the command line and configuration files to records of options. */
@NullMarked
package cdetect.settings;

import org.jspecify.annotations.NullMarked;
