// Keeps a job to its memory and its time. Work that cannot fit is refused before it starts.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/allowance.hpp"
#include "formats/load.hpp"
#include "jobs/job.hpp"

namespace gridreach::detail {

/// Work that needs less than this is never refused.
inline constexpr Index least_allowance = 32 << 20;
/// No run takes much less, so a smaller allowance is a way to ask for streaming.
inline constexpr Index size_of_program = 8 << 20;

/// What labelling takes for each cell of the plainest map.
inline constexpr double least_labelling_bytes = 0.0625;

/// The least memory that some work takes on a map that is held whole.
struct MemoryEstimate {
  std::string what;     ///< "spread"
  std::string why;      ///< that it does not stream
  double bytes_a_cell;  ///< beside the map itself
  /// Does a map of this shape get a number for each cell too?
  std::function<bool(Pos shape)> has_grid;
  std::optional<Index> allowance;

  /// Throws InputError, with the figures, if that is more than the allowance or than the machine has.
  void require(const Input& input, Pos shape) const;
};

/// For a question that never streams.
MemoryEstimate cannot_stream(const Settings& job, const char* question, double bytes_a_cell,
                             std::function<bool(Pos shape)> has_grid);

/// The shape of a .npy, TIFF, PNG or Netpbm file, from its header.
std::optional<Pos> raster_shape(const Input& input, const LoadOptions& options);

/// Checks the estimate before it reads a raster's first row, or else once the maps are read.
std::vector<Map> read_maps_within(const Input& input, const LoadOptions& options, const MemoryEstimate& estimate,
                                  Wanted wanted = Wanted::one_map, bool wants_a_mask = true);

/// Nothing if the time runs out first.
std::optional<std::vector<Map>> load_in_time(std::optional<double> seconds,
                                             const std::function<std::vector<Map>()>& load);

/// For searches that begin now: what is left of `memory`.
MemoryAllowance allow_what_is_left(std::optional<Index> memory);

}  // namespace gridreach::detail
