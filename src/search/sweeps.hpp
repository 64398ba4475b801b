// Settles a tile of plain floor and closed cells by fast sweeping (Rosenfeld and Pfaltz 1966; Zhao 2005). Each row is
// relaxed from the row above, all cells at once, and then from the row below. The tile is transposed to do the same for
// its columns. This repeats until nothing changes. A shortest path needs one more iteration each time it reverses
// direction.
#pragma once

#include "search/tile.hpp"

namespace gridreach::detail {

template <class Value>
using Settle = void (*)(TileVisit<Value>&);

/// Returns the kernel for the current simd_target().
template <class Value>
Settle<Value> choose_sweeps(Neighbourhood neighbourhood);
template <>
Settle<Steps> choose_sweeps<Steps>(Neighbourhood neighbourhood);
template <>
Settle<double> choose_sweeps<double>(Neighbourhood neighbourhood);

}  // namespace gridreach::detail
