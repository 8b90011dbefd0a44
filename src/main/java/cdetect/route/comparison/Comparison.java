package cdetect.route.comparison;

import cdetect.events.Region;
import cdetect.imaging.Grid;
import java.util.List;

/**
 * What differs in one frame. The grids cover the target frame.
 *
 * @param map from 0 to 1, on one scale for all frames
 * @param changed 1 where a cell counts as changed, else 0
 */
public record Comparison(Grid map, Grid changed, List<Region> regions) {}
