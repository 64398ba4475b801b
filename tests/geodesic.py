"""The naive twins of lengths and areas on the globe, by pyproj's geodesics."""

import numpy as np
import pyproj
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

WGS84 = pyproj.Geod(ellps="WGS84")
STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def in_degrees(transform, rows, cols, crs=4326):
    """The longitude and latitude of points that are given in rows and columns from the map's corner."""
    x = transform[0] + cols * transform[1] + rows * transform[2]
    y = transform[3] + cols * transform[4] + rows * transform[5]
    return pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(x, y)


def geodesic_costs(costs, transform, sources, *, crs=4326, connectivity=8, wraps=False):
    """Dijkstra's search. `transform` is in GDAL's order. Costs are above 0, and negative for a wall."""
    rows, cols = np.indices(costs.shape).reshape(2, -1)
    lon, lat = in_degrees(transform, rows + 0.5, cols + 0.5, crs)
    own, edges = costs.ravel(), {}
    for down, across in STEPS[: connectivity // 2]:
        to_row, to_col = rows + down, (cols + across) % costs.shape[1] if wraps else cols + across
        one = np.flatnonzero((to_row < costs.shape[0]) & (to_col >= 0) & (to_col < costs.shape[1]))
        other = to_row[one] * costs.shape[1] + to_col[one]
        weights = WGS84.inv(lon[one], lat[one], lon[other], lat[other])[2] * (own[one] + own[other]) / 2
        kept = (own[one] > 0) & (own[other] > 0)
        edges |= dict(zip(zip(one[kept], other[kept], strict=True), weights[kept] + 1e-300, strict=True))
    graph = coo_array((list(edges.values()), np.int32(list(edges)).T), shape=(own.size, own.size))
    starts = np.ravel_multi_index(np.transpose(sources), costs.shape)
    return dijkstra(graph.tocsr(), directed=False, indices=starts, min_only=True).reshape(costs.shape)


def geodesic_areas(shape, transform, crs=4326):
    """Each cell's area in m². A parallel is not a geodesic, so it is drawn with many points."""
    along = np.linspace(0, 1, 2000)
    areas = []
    for row in range(shape[0]):
        lon, lat = in_degrees(transform, row + np.repeat([0, 1], along.size), np.r_[along, along[::-1]], crs)
        areas.append(abs(WGS84.polygon_area_perimeter(lon, lat.clip(-90, 90))[0]))
    return np.repeat(areas, shape[1]).reshape(shape)
