/** The command line: options, progress and exit codes. The only package that imports picocli. */
@NullMarked
package cdetect.cli;

import org.jspecify.annotations.NullMarked;
