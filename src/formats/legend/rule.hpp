// One rule of a legend: what it matches, and what meaning it gives.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/named.hpp"
#include "formats/legend/pattern.hpp"
#include "formats/raster/value_set.hpp"
#include "formats/scene.hpp"

namespace gridreach::detail {

enum class Meaning : std::uint8_t {
  floor,
  wall,
  void_,
  start,
  goal,
  item,
  key,
  door,
  switch_,
  link,
  block,
  target,
  plate,
  hole,
  deadly,
  relay,
  ignore
};

/// The first three are what a cell can be. Those from `start` to `deadly` are marks.
inline constexpr WordTable<Meaning, 17> meaning_words{{{"floor", Meaning::floor},
                                                       {"wall", Meaning::wall},
                                                       {"void", Meaning::void_},
                                                       {"start", Meaning::start},
                                                       {"goal", Meaning::goal},
                                                       {"item", Meaning::item},
                                                       {"key", Meaning::key},
                                                       {"door", Meaning::door},
                                                       {"switch", Meaning::switch_},
                                                       {"link", Meaning::link},
                                                       {"block", Meaning::block},
                                                       {"target", Meaning::target},
                                                       {"plate", Meaning::plate},
                                                       {"hole", Meaning::hole},
                                                       {"deadly", Meaning::deadly},
                                                       {"relay", Meaning::relay},
                                                       {"ignore", Meaning::ignore}}};

using Texts = std::vector<std::string>;

/// As a link's `to`, the far map's own start. As its `map`, the next level or file.
inline constexpr std::string_view start_of_map = "@start", next_map = "@next";

struct Rule {
  /// Matches if some property's name matches `name`, and its value matches one of `texts`.
  struct Match {
    Pattern name;
    std::vector<Pattern> texts;
  };
  /// A side is allowed only if it is in every list.
  using SideLists = std::vector<Texts>;

  Index line = 0;

  Texts questions;  ///< the fields that are "?". If `is` is among them, it is Meaning::ignore here.

  // Matchers. An empty matcher matches everything.
  Texts characters, layers, classes, names, tilesets, value_names, has;
  ValueSet values, tiles, colours;
  std::vector<std::pair<std::string, Texts>> where;
  std::vector<Match> match;
  std::string split;

  std::optional<Meaning> is;
  SideLists enter, exit;  ///< these and the next two lines may have {property} in them
  Texts key, opens, to, toggles, gives;
  std::map<std::string, Texts> conditions;  ///< by field: "needs", "unless" or "takes"
  std::string map, at, cost, size, spends;
  std::optional<bool> ice;
  std::optional<Meaning> unlocked;
  Texts flags;  ///< the fields of its mark that are true, such as "touch"
  bool spent = false, over = false, whole = false, pixels = false;
  bool ignores_broken = false;

  [[nodiscard]] bool has_flag(std::string_view name) const { return std::ranges::count(flags, name) > 0; }
  /// Is it a link whose far end is a cell, or may be in another map?
  [[nodiscard]] bool has_destinations() const { return !map.empty() || !at.empty() || leads_to_a_start(); }
  [[nodiscard]] bool leads_to_a_start() const { return std::ranges::count(to, start_of_map) > 0; }
  [[nodiscard]] bool has_matcher() const;
  /// Whether this is a catch-all rule: it has only is = "ignore".
  [[nodiscard]] bool ignores_the_rest() const { return is == Meaning::ignore && questions.empty() && !has_matcher(); }

  /// The {property} names used in its fields, except those that `match` captures.
  [[nodiscard]] Texts properties_read() const;
  [[nodiscard]] Texts captured_names() const;
};

/// Where a link with `map` or `at` leads. Each may be empty.
struct Destination {
  std::string map, at, to;
  double cell = 0;  ///< if `at` is an LDtk Point: the cell size in which it is measured
  auto operator<=>(const Destination&) const = default;
};

/// A successful match of a rule against a thing.
class Fit {
 public:
  /// Returns nothing if the rule does not match. Both arguments must outlive the result. Throws InputError, whose
  /// message does not say where the thing is.
  static std::optional<Fit> of(const Rule& rule, const Thing& thing);

  [[nodiscard]] const Rule& rule() const { return *rule_; }
  /// Each text with its {property} filled in, once for each value of a list. A text whose property is empty is left
  /// out.
  [[nodiscard]] Texts fill_in(const Texts& texts) const;
  /// Returns one destination for each way in which `match` matches, and for each value if the fields read lists.
  [[nodiscard]] std::vector<Destination> destinations() const;
  /// If the text is exactly one property reference, such as "{target}", returns that property. Otherwise returns null.
  [[nodiscard]] const Property* property_named_by(const std::string& text) const;
  /// Returns nothing if the rule has no cost, or reads it from an empty property. Throws InputError, whose message does
  /// not say where the thing is.
  [[nodiscard]] std::optional<double> cost() const;
  /// These two throw as cost() does. The size is in rows and columns.
  [[nodiscard]] std::optional<Pos> size() const;
  [[nodiscard]] Index spends() const;
  /// The allowed sides, rotated and flipped in the same way as the thing.
  [[nodiscard]] Sides sides(const Rule::SideLists& lists) const;

 private:
  Fit(const Rule& rule, const Thing& thing) : rule_(&rule), thing_(&thing) {}
  [[nodiscard]] Texts fill_in(const std::string& text, const Captures& captures) const;

  const Rule* rule_;
  const Thing* thing_;
  std::vector<Captures> captures_;  // one entry for each way in which `match` matches; never empty
};

/// Parses letters of NESW, or a list of up, down, left and right. Returns nothing for other text.
std::optional<Sides> parse_sides(std::string_view text);

}  // namespace gridreach::detail
