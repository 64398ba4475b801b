#include <algorithm>
#include <map>
#include <set>

#include "base/words.hpp"
#include "formats/legend/near_miss.hpp"
#include "formats/legend/review.hpp"
#include "formats/legend/survey.hpp"

namespace gridreach::detail {
namespace {

std::set<std::string> named_by_rules(const Legend& legend, Texts Rule::* matcher) {
  std::set<std::string> names;
  for (const Rule& rule : legend.rules) names.insert((rule.*matcher).begin(), (rule.*matcher).end());
  return names;
}

class LeftOutFinder {
 public:
  LeftOutFinder(const Interpreter& read, std::span<const Index> levels, std::set<Index> ends_of_links)
      : read_(read),
        link_ends_(std::move(ends_of_links)),
        levels_(levels.begin(), levels.end()),
        classes_(named_by_rules(read.legend(), &Rule::classes)) {}

  std::vector<LeftOut> find() && {
    count_objects();
    count_tiles();
    count_image_layers();
    std::vector<LeftOut> all;
    for (const auto& [name, kind] : kinds_) {
      all.push_back({name.second, kind.count, name.first});
      if (kind.first_to_warn_of != nullptr) warn_of(all.back(), *kind.first_to_warn_of, kind.to_warn_of);
    }
    return all;
  }

 private:
  struct Kind {
    Index count = 0, to_warn_of = 0;
    const ReadThing* first_to_warn_of = nullptr;
  };

  // An object with no class goes by its layer, unless it is a note or the end of a link.
  void count_objects() {
    for (const ReadThing* thing : read_.all()) {
      if (thing->means(Meaning::link)) link_ends_.insert(thing->targets.begin(), thing->targets.end());
    }
    for (const ReadThing& one : read_.objects()) {
      if (!levels_.contains(one.level) || !one.fits.empty()) continue;
      const bool by_layer = one.thing->classes.empty();
      if (by_layer && (one.object->is_text || link_ends_.contains(&one - read_.objects().data()))) continue;
      Kind& kind = kinds_[{by_layer, by_layer ? one.thing->layers.back() : one.thing->classes[0]}];
      ++kind.count;
      if (kind.to_warn_of++ == 0) kind.first_to_warn_of = &one;
    }
  }

  void count_tiles() {
    std::set<std::string> spoken_of = named_by_rules(read_.legend(), &Rule::layers);
    for (const ReadLayer& layer : read_.layers()) {
      for (const ReadThing& tile : layer.things) {
        if (!tile.fits.empty() && !tile.thing->layers.empty()) spoken_of.insert(tile.thing->layers.back());
      }
    }
    for (const ReadLayer& one : read_.layers()) {
      if (!levels_.contains(one.layer->level) || one.things.empty()) continue;
      const Thing& first = *one.things[0].thing;
      const auto is_spoken_of = [&](const std::string& name) { return spoken_of.contains(name); };
      if (first.layers.empty()) continue;
      if (std::ranges::any_of(first.layers, is_spoken_of)) {
        count_named_tiles(one);
        continue;
      }
      Index& count = kinds_[{true, first.layers.back()}].count;
      one.layer->for_each_tile([&](const GridLayer::Patch&, Pos, std::size_t kind) {
        if (one.things[kind].thing->decoration == first.decoration) ++count;  // an IntGrid's values, not its pictures
      });
      if (count > 0 && (sounds_solid(first) || (has_gaps(*one.layer) && misses_its_walls(first)))) warn_of_layer(first);
    }
  }

  void count_image_layers() {
    for (const Thing& picture : read_.scene().image_layers) {
      const std::vector<Rule>& rules = read_.legend().rules;
      const auto rule = std::ranges::find_if(rules, [&](const Rule& one) { return names_layer(one, picture); });
      if (rule == rules.end()) ++kinds_[{true, picture.layers.back()}].count;
      if (rule == rules.end() || !rule->is || rule->is == Meaning::ignore || rule->is == Meaning::floor) continue;
      read_.input().warn(cat("the legend's rule at line ", rule->line, " matches the image layer ",
                             in_quotes(picture.layers.back()),
                             ", which has no cells, and was left out; draw it with objects or tiles, or give it an "
                             R"(earlier rule with is = "ignore")"));
    }
  }

  // Not a rule that takes all, or all that is in a group round it.
  static bool names_layer(const Rule& rule, const Thing& picture) {
    const bool by_name = std::ranges::count(rule.layers, picture.layers.back()) > 0;
    return (by_name || !rule.classes.empty() || !rule.where.empty() || !rule.has.empty()) && Fit::of(rule, picture);
  }

  static bool sounds_solid(const Thing& tile) {
    return is_solid_layer(tile.layers.back()) || std::ranges::any_of(tile.layer_classes, is_solid_layer);
  }

  static bool has_gaps(const GridLayer& layer) {
    return std::ranges::any_of(layer.patches,
                               [](const auto& patch) { return std::ranges::count(patch.cells, 0U) > 0; });
  }

  // As when the layer of walls has been renamed to this one. A slip in its name has a warning of its own.
  [[nodiscard]] bool misses_its_walls(const Thing& tile) const {
    if (near_miss_in(named_by_rules(read_.legend(), &Rule::layers), tile.layers.back())) return false;
    const auto takes_a_layer = [](const Rule& rule) { return rule.is == Meaning::wall && !rule.layers.empty(); };
    const auto is_wall = [](const ReadThing* thing) { return thing->means(Meaning::wall); };
    const auto is_empty = [](const ReadLayer& one) { return one.things.empty(); };  // and so may be that of the walls
    return std::ranges::any_of(read_.legend().rules, takes_a_layer) && std::ranges::none_of(read_.all(), is_wall) &&
           std::ranges::none_of(read_.layers(), is_empty);
  }

  void warn_of_layer(const Thing& tile) {
    if (!read_.legend().accounts_for_all || !solid_layers_.insert(tile.layers.back()).second) return;
    read_.input().warn(
        cat("the layer ", in_quotes(tile.layers.back()), " matches no rule, and was left out; add a rule ",
            "for layer = ", toml_string(tile.layers.back()), R"(, with is = "ignore" if it is no wall)"));
  }

  // In a layer that rules do speak of, a tile's class or an IntGrid value's name would otherwise be listed nowhere.
  void count_named_tiles(const ReadLayer& layer) {
    std::vector<Index> counts(layer.things.size());
    const auto name_of = [](const ReadThing& tile) {
      if (!tile.fits.empty() || tile.thing->decoration) return std::string();
      return tile.thing->classes.empty() ? tile.thing->name : tile.thing->classes[0];
    };
    if (std::ranges::all_of(layer.things, &std::string::empty, name_of)) return;
    layer.layer->for_each_tile([&](const GridLayer::Patch&, Pos, std::size_t kind) { ++counts[kind]; });
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const std::string name = name_of(layer.things[i]);
      if (name.empty()) continue;
      Kind& kind = kinds_[{false, name}];
      kind.count += counts[i];
      const bool sounds_closed = guess_meaning(name) == Meaning::door || guess_meaning(name) == Meaning::wall;
      if (sounds_closed && read_.legend().accounts_for_all && kind.to_warn_of++ == 0)
        kind.first_to_warn_of = &layer.things[i];
    }
  }

  void warn_of(const LeftOut& kind, const ReadThing& first, Index objects) const {
    const auto near = kind.is_layer || classes_.contains(kind.what) ? std::nullopt : near_miss_in(classes_, kind.what);
    if (!read_.legend().accounts_for_all && !(near && is_respelling(*near, kind.what))) return;
    const std::string matcher =
        cat(kind.is_layer ? "layer" : (first.thing->value ? "value" : "class"), " = ", toml_string(kind.what));
    read_.input().warn(cat(first.label(), objects > 1 ? cat(" and ", objects - 1, " more like it match") : " matches",
                           " no rule, and ", objects > 1 ? "were" : "was", " left out; ",
                           near ? "the legend spells its class " + in_quotes(*near)
                                : cat("add a rule for ", matcher, R"(, with is = "ignore" if it means nothing)")));
  }

  const Interpreter& read_;
  std::set<Index> link_ends_, levels_;
  std::set<std::string> classes_, solid_layers_;
  std::map<std::pair<bool, std::string>, Kind> kinds_;  // by whether it is a layer, and its name
};

}  // namespace

std::vector<LeftOut> find_left_out(const Interpreter& read, std::span<const Index> levels,
                                   std::set<Index> ends_of_links) {
  return LeftOutFinder(read, levels, std::move(ends_of_links)).find();
}

UnusedRules find_unused_rules(const Interpreter& read) {
  const std::vector<Rule>& rules = read.legend().rules;
  UnusedRules unused;
  for (std::size_t i = 0; i < rules.size() && !read.legend().accounts_for_all; ++i) unused[i] = rules[i].line;
  for (const ReadThing* thing : read.all()) {
    for (const Fit& fit : thing->fits) unused.erase(&fit.rule() - rules.data());
  }
  return unused;
}

}  // namespace gridreach::detail
