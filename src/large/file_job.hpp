// regions and breach from file to file: chooses between holding the map and streaming it.
#pragma once

#include <functional>

#include "gridreach/files.hpp"

namespace gridreach::detail {

struct FileJob {
  enum class Question : std::uint8_t { regions, breach } question;
  FileOptions options;
  KeyNames spend{};  ///< only to warn of names that the map lacks
  /// Will the caller draw the report of a map of this shape?
  std::function<bool(Pos shape)> draws = [](Pos) { return false; };
  /// Called after the last warning, and before any output is in place. It may throw.
  std::function<void()> before_saving = [] {};

  /// Of its outputs, for a map of this many cells.
  [[nodiscard]] Grid::Type number_type(Index cells) const;
  [[nodiscard]] Report run(const std::filesystem::path& file) const;
};

}  // namespace gridreach::detail
