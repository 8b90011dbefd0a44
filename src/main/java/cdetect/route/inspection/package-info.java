/** What the moving-camera pipeline can vouch for, in time and in area. */
@NullMarked
package cdetect.route.inspection;

import org.jspecify.annotations.NullMarked;
