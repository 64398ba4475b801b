// Collects all the errors found when applying a legend to levels, and formats them as one message.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>

#include "gridreach/map.hpp"

namespace gridreach::detail {

struct Legend;

/// The message lists the kinds in this order.
enum class Fault : std::uint8_t { question, spelling, reference, project, placement, value };

/// A rule that the legend lacks. Unmatched things are grouped by the rule that would match them.
struct MissingRule {
  enum class By : std::uint8_t { class_name, value, layer, name };
  By by;
  std::string layer;  ///< for a value
  std::string name;   ///< as TOML

  [[nodiscard]] const char* matcher() const {
    return std::array{"class", "value", "layer", "name"}[static_cast<std::size_t>(by)];
  }
  auto operator<=>(const MissingRule&) const = default;
};

class Faults {
 public:
  /// If several errors have the same `key`, only the first is kept.
  void add(Fault kind, const std::string& key, const std::string& sentence);
  void add(Fault kind, const std::string& sentence) { add(kind, sentence, sentence); }
  /// `example` names one of the things.
  void add(const MissingRule& rule, Index count, const std::string& example);
  void add(const Faults& other);
  /// Records an input file that the user asked for, and its legend.
  void add_file(const std::string& name, const Legend& legend);

  [[nodiscard]] bool empty() const { return sentences_.empty() && missing_.empty(); }
  /// The message has several lines. Each is safe to print on a terminal.
  [[nodiscard]] std::string message() const;

 private:
  struct Found {
    Index count = 0;
    std::string example;
  };

  [[nodiscard]] std::string rules_to_paste() const;

  std::map<Fault, std::map<std::string, std::string>> sentences_;
  std::map<MissingRule, Found> missing_;
  std::set<std::string> files_;
  std::string legend_;
  bool is_inline_ = false;
};

/// Its message has several lines.
struct LegendError : InputError {
  explicit LegendError(Faults found) : InputError(found.message()), faults(std::move(found)) {}

  Faults faults;
};

}  // namespace gridreach::detail
