#include "formats/legend/rule.hpp"

#include <algorithm>

#include <cmath>
#include "base/words.hpp"
#include "formats/text/text.hpp"
#include "map/condition.hpp"
#include "map/costs.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t most_expansions = 100'000;

bool allows(const Texts& wanted, std::span<const std::string> found) {
  return wanted.empty() || std::ranges::find_first_of(wanted, found) != wanted.end();
}

template <class Integer>
bool allows(const ValueSet& wanted, const std::optional<Integer>& found) {
  return wanted.empty() || (found && wanted.contains(*found));
}

Texts split_each(const Texts& texts, const std::string& separator) {
  if (separator.empty()) return texts;
  Texts parts;
  for (const std::string_view text : texts) {
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + separator.size()) {
      end = std::min(text.find(separator, start), text.size());
      if (const std::string_view part = trim(text.substr(start, end - start)); !part.empty()) parts.emplace_back(part);
    }
  }
  return parts;
}

Texts values_of(const Thing& thing, const std::string& name) {
  if (const auto found = thing.properties.find(name); found != thing.properties.end()) return found->second.values;
  if (name == "name" && !thing.name.empty()) return {thing.name};
  if (name != "class") return {};
  return thing.classes.empty() && !thing.layer_classes.empty() ? Texts{thing.layer_classes.back()} : thing.classes;
}

// All the texts of a property that a matcher can match: its values, their parts after `split`, and the other spellings
// of an enum.
Texts spellings_of(const Rule& rule, const Thing& thing, const std::string& name) {
  Texts all = values_of(thing, name);
  if (!rule.split.empty()) std::ranges::move(split_each(all, rule.split), std::back_inserter(all));
  if (const auto found = thing.properties.find(name); found != thing.properties.end()) {
    std::ranges::copy(found->second.enum_names, std::back_inserter(all));
    if (!found->second.stored_flags.empty()) all.push_back(found->second.stored_flags);
  }
  if (values_of(thing, name).empty()) all.emplace_back();
  return all;
}

bool property_matches(const Rule& rule, const Thing& thing, const std::string& name, const Texts& wanted) {
  const auto same = [](const std::string& a, const std::string& b) {
    return a == b || (to_number(a) && to_number(a) == to_number(b));
  };
  return std::ranges::find_first_of(wanted, spellings_of(rule, thing, name), same) != wanted.end();
}

bool value_matches(const Rule& rule, const Thing& thing) {
  if (rule.values.empty() && rule.value_names.empty()) return true;
  if (!thing.value) return false;
  return rule.values.rounded_to(thing.precision).contains(*thing.value) ||
         std::ranges::count(rule.value_names, thing.name) > 0;
}

bool plain_matchers_match(const Rule& rule, const Thing& thing) {
  const bool is_about_tiles = !rule.tiles.empty() || !rule.tilesets.empty() || !rule.classes.empty() ||
                              !rule.where.empty() || !rule.has.empty() || !rule.match.empty();
  if (thing.decoration && !is_about_tiles && !rule.ignores_the_rest()) return false;
  const auto is_there = [&](const std::string& name) { return thing.properties.contains(name); };
  const auto holds = [&](const auto& entry) { return property_matches(rule, thing, entry.first, entry.second); };
  return allows(rule.characters, {&thing.character, 1}) && allows(rule.layers, thing.layers) &&
         (allows(rule.classes, thing.classes) || allows(rule.classes, thing.layer_classes)) &&
         allows(rule.names, {&thing.name, 1}) && allows(rule.tilesets, {&thing.tileset, 1}) &&
         (allows(rule.tiles, thing.tile) || allows(rule.tiles, thing.atlas_tile)) &&
         allows(rule.colours, thing.colour) && value_matches(rule, thing) &&
         (rule.has.empty() || std::ranges::any_of(rule.has, is_there)) && std::ranges::all_of(rule.where, holds);
}

// Returns the captures for each property value that matches.
std::vector<Captures> ways_to_fit(const Rule& rule, const Rule::Match& match, const Thing& thing) {
  std::vector<Captures> ways;
  for (const auto& [name, property] : thing.properties) {
    Captures of_name;
    if (!match.name.fits(name, of_name)) continue;
    Texts texts = spellings_of(rule, thing, name);
    // The parts of a list are matched one by one. The whole text is tried only if no part matches.
    const std::size_t wholes = rule.split.empty() ? 0 : property.values.size();
    std::ranges::rotate(texts, texts.begin() + static_cast<Index>(wholes));
    const std::size_t parts = rule.split.empty() ? property.values.size() : texts.size() - wholes;
    const std::size_t before = ways.size();
    for (std::size_t i = 0; i < texts.size() && (i < parts || ways.size() == before); ++i) {
      Captures way = of_name;
      const auto fits = [&](const Pattern& pattern) { return pattern.fits(texts[i], way); };
      if (std::ranges::any_of(match.texts, fits)) ways.push_back(std::move(way));
    }
  }
  std::ranges::sort(ways);
  ways.erase(std::ranges::unique(ways).begin(), ways.end());
  return ways;
}

Sides turned(Sides sides, const Thing& thing) {
  const auto swap = [&](Sides a, Sides b) {
    sides = static_cast<Sides>((sides & ~(a | b)) | ((sides & a) != 0 ? b : 0) | ((sides & b) != 0 ? a : 0));
  };
  if (thing.flipped_diagonally) {
    swap(north, west);
    swap(east, south);
  }
  if (thing.flipped_across) swap(east, west);
  if (thing.flipped_down) swap(north, south);
  return sides;
}

}  // namespace

bool Rule::has_matcher() const {
  const auto by_text = {&characters, &layers, &classes, &names, &tilesets, &value_names, &has};
  return !std::ranges::all_of(by_text, &Texts::empty) || !values.empty() || !tiles.empty() || !colours.empty() ||
         !where.empty() || !match.empty();
}

Texts Rule::captured_names() const {
  Texts all;
  for (const Match& one : match) {
    std::ranges::move(one.name.captured_names(), std::back_inserter(all));
    for (const Pattern& text : one.texts) std::ranges::move(text.captured_names(), std::back_inserter(all));
  }
  return all;
}

Texts Rule::properties_read() const {
  SideLists fields{key, opens, to, toggles, gives, {map, at, cost, size, spends}};
  for (const auto& entry : conditions) fields.push_back(entry.second);
  fields.insert(fields.end(), enter.begin(), enter.end());
  fields.insert(fields.end(), exit.begin(), exit.end());
  Texts read;
  for (const Texts& texts : fields) {
    for (const std::string& text : texts) {
      for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', text.find('}', at))) {
        read.push_back(text.substr(at + 1, text.find('}', at) - at - 1));
      }
    }
  }
  for (const std::string& name : captured_names()) std::erase(read, name);
  return read;
}

std::optional<Fit> Fit::of(const Rule& rule, const Thing& thing) {
  if (!plain_matchers_match(rule, thing)) return std::nullopt;
  Fit fit(rule, thing);
  fit.captures_.emplace_back();
  for (const Rule::Match& match : rule.match) {
    const std::vector<Captures> ways = ways_to_fit(rule, match, thing);
    if (ways.empty()) return std::nullopt;
    if (ways.size() * fit.captures_.size() > most_expansions) {
      throw InputError(cat("the legend's rule at line ", rule.line, " fits in more than ", most_expansions, " ways"));
    }
    std::vector<Captures> joined;
    for (const Captures& earlier : fit.captures_) {
      for (const Captures& way : ways) joined.emplace_back(earlier).insert(way.begin(), way.end());
    }
    fit.captures_ = std::move(joined);
  }
  return fit;
}

Texts Fit::fill_in(const std::string& text, const Captures& captures) const {
  const auto parts_of = [&](const std::string& name) {
    const auto captured = captures.find(name);
    return split_each(captured != captures.end() ? Texts{captured->second} : values_of(*thing_, name), rule_->split);
  };
  Texts filled{""};
  for (std::size_t at = 0; at < text.size();) {
    const bool field = text[at] == '{';
    const std::size_t end = field ? text.find('}', at) + 1 : std::min(text.find('{', at), text.size());
    const Texts parts = field ? parts_of(text.substr(at + 1, end - at - 2)) : Texts{text.substr(at, end - at)};
    if (filled.size() * parts.size() * captures_.size() > most_expansions) {
      throw InputError(cat(in_quotes(text), " stands for more than ", most_expansions, " names"));
    }
    Texts longer;
    for (const std::string& start : filled) {
      for (const std::string& part : parts) longer.push_back(start + part);
    }
    filled = std::move(longer);
    at = end;
  }
  std::erase(filled, "");
  return filled;
}

Texts Fit::fill_in(const Texts& texts) const {
  Texts all;
  for (const std::string& text : texts) {
    const bool has_capture = std::ranges::any_of(rule_->captured_names(), [&](const std::string& name) {
      return text.find('{' + name + '}') != std::string::npos;
    });
    for (const Captures& captures : std::span(captures_).first(has_capture ? captures_.size() : 1)) {
      std::ranges::move(fill_in(text, captures), std::back_inserter(all));
    }
  }
  return all;
}

std::vector<Destination> Fit::destinations() const {
  std::vector<Destination> all;
  for (const Captures& captures : captures_) {
    std::array<Texts, 3> lists{fill_in(rule_->map, captures), fill_in(rule_->at, captures), {}};
    for (const std::string& text : rule_->to) std::ranges::move(fill_in(text, captures), std::back_inserter(lists[2]));
    for (const std::string_view part : lists[1].empty() ? split_at(rule_->at, ',') : std::vector<std::string_view>()) {
      // A row without a column is an invalid position. It must not be treated as no position.
      if (part.find('{') != std::string::npos && lists[1].empty()) lists[1] = fill_in(std::string(part), captures);
    }
    const Property* point = property_named_by(rule_->at.empty() && rule_->to.size() == 1 ? rule_->to[0] : rule_->at);
    const double cell = point != nullptr ? point->cell_of_points : 0;
    if (cell > 0 && rule_->at.empty()) std::swap(lists[1], lists[2]);
    for (std::size_t i = 0; cell > 0 && i < lists[1].size(); ++i)
      lists[1][i] = cat(split_at(lists[1][i], ',').back(), ',', split_at(lists[1][i], ',').front());  // LDtk stores x,y
    const std::size_t count = std::max({lists[0].size(), lists[1].size(), lists[2].size()});
    if (std::ranges::any_of(lists, [&](const Texts& some) { return some.size() > 1 && some.size() < count; })) {
      throw InputError(
          cat("the legend's rule at line ", rule_->line, " reads lists of different lengths for where it leads"));
    }
    for (std::size_t i = 0; i < count; ++i) {
      const auto entry = [&](const Texts& some) { return some.empty() ? "" : some[std::min(i, some.size() - 1)]; };
      all.push_back({entry(lists[0]), entry(lists[1]), entry(lists[2]), cell});
    }
  }
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

const Property* Fit::property_named_by(const std::string& text) const {
  if (!text.starts_with('{') || !text.ends_with('}')) return nullptr;
  const auto found = thing_->properties.find(text.substr(1, text.size() - 2));
  return found == thing_->properties.end() || captures_[0].contains(found->first) ? nullptr : &found->second;
}

std::optional<double> Fit::cost() const {
  const Texts values = rule_->cost.empty() ? Texts() : fill_in({rule_->cost});
  if (values.empty()) return std::nullopt;
  const double cost = values.size() == 1 ? to_number(trim(values[0])).value_or(-1) : -1;
  if (is_a_cost(cost)) return cost;
  throw InputError(cat("the legend's rule at line ", rule_->line, " reads its cost from ", rule_->cost, ", which is ",
                       in_quotes(list(values)), "; a cost is one number from 0 up"));
}

std::optional<Pos> Fit::size() const {
  Texts values = fill_in(Texts{rule_->size});
  for (const std::string_view part : split_at(rule_->size, ',')) {  // one of two properties may be missing
    if (values.empty() && part.find('{') != std::string_view::npos) values = fill_in(Texts{std::string(part)});
  }
  if (values.empty()) return std::nullopt;
  const std::optional<Pos> size = values.size() == 1 ? parse_position(values[0]) : std::nullopt;
  if (size && std::min(size->row, size->col) >= 1 && std::max(size->row, size->col) <= most_scene_cells) return size;
  throw InputError(cat("the legend's rule at line ", rule_->line, " gives it the size ", in_quotes(list(values)),
                       "; a size is whole numbers of rows and columns, as 1,3 is"));
}

Index Fit::spends() const {
  const Texts values = fill_in(Texts{rule_->spends});
  if (values.empty()) return 1;
  const double count = values.size() == 1 ? to_number(trim(values[0])).value_or(0) : 0;
  if (count >= 1 && count <= most_of_a_name && count == std::floor(count)) return static_cast<Index>(count);
  throw InputError(cat("the legend's rule at line ", rule_->line, " has it spend ", in_quotes(list(values)),
                       " keys; a door spends a whole number from 1 up"));
}

Sides Fit::sides(const Rule::SideLists& lists) const {
  Sides allowed = all_sides;
  for (const Texts& texts : lists) {
    Sides listed = 0;
    for (const std::string& text : texts) {
      const Property* property = property_named_by(text);
      const bool is_enum = property != nullptr && !property->enum_names.empty();
      for (const std::string& value : is_enum ? property->enum_names : fill_in({text})) {
        const std::optional<Sides> some = parse_sides(value);
        if (!some) {
          throw InputError(cat("the legend's rule at line ", rule_->line, " reads its sides from ", text, ", which is ",
                               in_quotes(value), "; sides are letters of NESW, or a list of up, down, left and right"));
        }
        listed |= *some;
      }
    }
    allowed &= listed;
  }
  return turned(allowed, *thing_);
}

std::optional<Sides> parse_sides(std::string_view text) {
  constexpr std::array<std::string_view, 4> words{"up", "right", "down", "left"};
  std::string spaced = lower_case(text);
  std::ranges::replace(spaced, ',', ' ');
  Sides found = 0;
  for (const std::string_view word : split_words(spaced)) {
    const auto named = std::ranges::find(words, word);
    const std::string_view all_letters = "nesw";
    for (const char letter : named != words.end() ? all_letters.substr(named - words.begin(), 1) : word) {
      const std::size_t side = all_letters.find(letter);
      if (side == std::string_view::npos) return std::nullopt;
      found |= static_cast<Sides>(1 << side);
    }
  }
  return found;
}

}  // namespace gridreach::detail
