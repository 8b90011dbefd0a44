/** Atomic writes, checksums, JSON and the cache folder. */
@NullMarked
package cdetect.storage;

import org.jspecify.annotations.NullMarked;
