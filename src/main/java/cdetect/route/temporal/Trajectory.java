package cdetect.route.temporal;

import java.util.BitSet;

/**
 * Where each of the target's key frames is along the reference.
 *
 * @param path the time in the reference, smoothed from the estimates
 * @param onRoute the key frames whose time is believed
 */
record Trajectory(double[] path, PositionEstimate[] estimates, BitSet onRoute) {}
