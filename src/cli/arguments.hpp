// What the user asked for on the command line.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gridreach/files.hpp"

namespace gridreach::cli {

enum ExitStatus : std::uint8_t { kDone = 0, kNo = 1, kBadInput = 2, kUndecided = 3 };

class Console;
struct Arguments;
using Verb = ExitStatus (*)(const Arguments&, Console&);

struct FinderArguments {
  std::optional<std::string> command, save;
  bool generate = false;
  std::optional<Index> seed;
  std::optional<double> most_seconds;
};

struct Arguments {
  Verb verb = nullptr;  ///< null if help or the version was asked for, and has been printed
  std::string map;
  std::vector<std::string> maps;  ///< for check
  LoadOptions load;
  ReportOptions report;
  std::vector<std::filesystem::path> outputs;
  bool json = false;
  bool strict = false;
  bool show = false, no_show = false;
  bool each_level = false;
  int connectivity = 4;
  int threads = 0;
  std::optional<Index> memory;
  KeyNames have, spend;
  std::optional<Sources> sources;
  std::vector<Point> source_points;
  std::optional<Index> steps;
  Objective objective;
  std::optional<Point> goal_point;
  Index breaks = 0;
  Index budget = default_budget;
  std::string problem;
  FinderArguments finder;
};

/// Throws UsageError.
Arguments parse_arguments(int count, const char* const* words);

}  // namespace gridreach::cli
