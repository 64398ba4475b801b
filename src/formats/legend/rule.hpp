// One rule of a legend: what it matches, and what it makes of that.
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

enum class Meaning : std::uint8_t { floor, wall, void_, start, goal, item, key, door, switch_, link, relay, ignore };

/// The first three are what a cell can be.
inline constexpr WordTable<Meaning, 12> meaning_words{{{"floor", Meaning::floor},
                                                       {"wall", Meaning::wall},
                                                       {"void", Meaning::void_},
                                                       {"start", Meaning::start},
                                                       {"goal", Meaning::goal},
                                                       {"item", Meaning::item},
                                                       {"key", Meaning::key},
                                                       {"door", Meaning::door},
                                                       {"switch", Meaning::switch_},
                                                       {"link", Meaning::link},
                                                       {"relay", Meaning::relay},
                                                       {"ignore", Meaning::ignore}}};

using Texts = std::vector<std::string>;

struct Rule {
  /// Some property's name must fit the first, and its text one of the others.
  struct Match {
    Pattern name;
    std::vector<Pattern> texts;
  };
  /// The sides that are allowed are those in every list.
  using SideLists = std::vector<Texts>;

  Index line = 0;

  Texts questions;  ///< the fields that are "?". If `is` is among them, it is Meaning::ignore here.

  // Matchers. An empty one holds for everything.
  Texts characters, layers, classes, names, tilesets, value_names, has;
  ValueSet values, tiles, colours;
  std::vector<std::pair<std::string, Texts>> where;
  std::vector<Match> match;
  std::string split;

  std::optional<Meaning> is;
  SideLists enter, exit;  ///< these and the next two lines may have {property} in them
  Texts key, opens, to, toggles;
  std::map<std::string, Texts> conditions;  ///< by field: "needs", "unless" or "takes"
  std::string map, at, cost;
  std::optional<Meaning> unlocked;
  Texts flags;  ///< the fields of its mark that are true, such as "touch"
  bool spent = false, over = false, whole = false;
  bool ignores_broken = false;

  [[nodiscard]] bool has_flag(std::string_view name) const { return std::ranges::count(flags, name) > 0; }
  [[nodiscard]] bool has_matcher() const;
  /// Does it have nothing but is = "ignore"?
  [[nodiscard]] bool ignores_the_rest() const { return is == Meaning::ignore && questions.empty() && !has_matcher(); }

  /// The names in braces in its fields, but for those that `match` captures.
  [[nodiscard]] Texts properties_read() const;
  [[nodiscard]] Texts captured_names() const;
};

/// Where a link with `map` or `at` leads. Each may be empty.
struct Destination {
  std::string map, at, to;
  double cell = 0;  ///< if `at` is an LDtk Point: the size of the cells that it counts
  auto operator<=>(const Destination&) const = default;
};

/// A rule that matches a thing.
class Fit {
 public:
  /// Nothing if it does not. Both must outlive the fit. Throws InputError, which does not name the place.
  static std::optional<Fit> of(const Rule& rule, const Thing& thing);

  [[nodiscard]] const Rule& rule() const { return *rule_; }
  /// Each text with its {property} filled in, once for each value of a list. A text whose property is empty is left
  /// out.
  [[nodiscard]] Texts fill_in(const Texts& texts) const;
  /// One for each way in which `match` fits, and for each value where its fields read lists.
  [[nodiscard]] std::vector<Destination> destinations() const;
  /// The property that a text such as "{target}" is and nothing more, or null.
  [[nodiscard]] const Property* property_named_by(const std::string& text) const;
  /// Nothing if the rule gives none, or reads an empty property. Throws InputError, which does not name the place.
  [[nodiscard]] std::optional<double> cost() const;
  /// Turned as the thing is.
  [[nodiscard]] Sides sides(const Rule::SideLists& lists) const;

 private:
  Fit(const Rule& rule, const Thing& thing) : rule_(&rule), thing_(&thing) {}
  [[nodiscard]] Texts fill_in(const std::string& text, const Captures& captures) const;

  const Rule* rule_;
  const Thing* thing_;
  std::vector<Captures> captures_;  // for each way in which `match` fits; there is at least one
};

/// From letters of NESW, or a list of up, down, left and right. Nothing if the text is neither.
std::optional<Sides> parse_sides(std::string_view text);

}  // namespace gridreach::detail
