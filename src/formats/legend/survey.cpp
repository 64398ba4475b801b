#include "formats/legend/survey.hpp"

#include <algorithm>
#include <numeric>

#include "base/words.hpp"
#include "formats/legend/legend.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/text/text.hpp"
#include "formats/text/text_map.hpp"

namespace gridreach::detail {
namespace {

// The whole name must match a known word: an ExitSign is not an exit. For keys and doors, only the last word must
// match.
std::optional<Meaning> evident_meaning(const std::string& name) {
  using enum Meaning;
  static const std::vector<std::pair<Meaning, std::string>> names{
      {wall, " wall collision collisionshape collide collider collidable solid obstacle blocked impassable "},
      {start, " start player playerstart playerspawn "},
      {goal, " goal exit finish "},
      {item, " coin gem "},
      {link, " teleport teleporter portal warp "}};
  Texts words = words_in_name(name);
  std::erase_if(words, [](const std::string& word) {
    return is_digit(word[0]) || word == "layer" || word == "tile" || word == "tiles" || word == "is" || word == "point";
  });
  if (words.empty()) return std::nullopt;
  if (words.back().ends_with('s')) words.back().pop_back();
  if (words.back() == "key" || words.back() == "keycard") return key;
  if (words.back() == "door" || words.back() == "gate")
    return has_a_word_of(name, {"trap"}) ? std::nullopt : std::optional(door);
  for (const auto& [meaning, known] : names) {
    if (known.find(cat(' ', list(words, SIZE_MAX, ""), ' ')) != std::string::npos) return meaning;
  }
  return std::nullopt;
}

std::optional<Meaning> wall_if(bool is_wall) { return is_wall ? std::optional(Meaning::wall) : std::nullopt; }

bool names_walls(const std::string& name) { return evident_meaning(name) == Meaning::wall; }

bool is_in_layer_of_walls(const Thing& thing) {
  return names_walls(thing.layers.back()) || std::ranges::any_of(thing.layer_classes, names_walls);
}

std::string where_line(const std::string& name, const std::string& value) {
  const bool is_truth = value == "true" || value == "false";
  return cat("where = { ", toml_key(name), " = ", is_truth ? value : toml_string(value), " }");
}

void note_properties(SurveyedKind& kind, const Thing& thing, Index count) {
  for (const auto& [name, property] : thing.properties) {
    if (property.is_built_in) continue;
    SurveyedKind::Field& field = kind.fields[name];
    field.has_ids |= property.refers == Property::Refers::yes;
    field.has_points |= !property.points.empty();
    for (const std::string& value : property.values) field.values[value] += count;
    if (property.values.empty()) field.values[""] += count;
  }
  if (thing.tile || thing.atlas_tile)
    kind.pictures.emplace(thing.tileset, thing.tile.value_or(thing.atlas_tile.value_or(0)));
}

// A letter is a key or a door only if it appears in both lower and upper case.
bool has_usual_meaning(const std::string& character, const Survey::Kinds& kinds) {
  Map trial(1, 1);
  if (!place_symbol(trial, {0, 0}, character)) return false;
  const auto is_there = [&](const std::string& other) {
    return kinds.contains({Survey::Order::of_class, "char = " + toml_string(other)});
  };
  return is_there(lower_case(character)) && is_there(upper_case(character));
}

}  // namespace

Texts words_in_name(const std::string& name) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_letter = [&](char c) { return is_upper(c) || (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
  std::string spaced;
  char last = ' ';
  for (const char c : name) {
    if ((is_upper(c) && !is_upper(last)) || is_digit(c) != is_digit(last)) spaced += ' ';
    spaced += is_letter(c) || is_digit(c) ? c : ' ';
    last = c;
  }
  spaced = lower_case(spaced);
  const std::vector<std::string_view> words = split_words(spaced);
  return {words.begin(), words.end()};
}

bool has_a_word_of(const std::string& name, std::initializer_list<const char*> words) {
  return std::ranges::any_of(words_in_name(name),
                             [&](const std::string& word) { return std::ranges::count(words, word) > 0; });
}

std::string layer_line(const std::string& name) { return "layer = " + toml_string(name); }

void Survey::add(const Scene& scene) {
  has_editors_level_ |= scene.is_from_editor;
  lacks_grid_ |= scene.lacks_grid;
  std::vector<Kinds::value_type*> kind_of;
  std::multimap<std::string, std::size_t> by_id, by_name;
  std::vector<const SceneObject*> objects;
  std::vector<bool> has_parts;  // by object of the scene: it or one above it has an evident meaning
  for (const SceneObject& object : scene.objects) {
    has_parts.push_back(object.parent >= 0 && has_parts[object.parent]);
    // A plain area or body in an instance is most likely a part of it.
    const bool is_plain = object.thing.classes == Texts{object.thing.node_type};
    const bool is_likely_part = is_plain && object.parent >= 0 && !scene.objects[object.parent].is_optional &&
                                !evident_meaning(object.thing.name);
    if (object.is_optional || has_parts.back() || is_likely_part) continue;
    by_id.emplace(object.id, kind_of.size());
    if (!object.thing.name.empty()) by_name.emplace(object.thing.name, kind_of.size());
    Thing thing = object.thing;
    if (is_plain) thing.classes.clear();  // its name says more than Area2D does
    objects.push_back(&object);
    has_parts.back() = kind_of.emplace_back(&add_object(thing))->second.meaning.has_value();
  }
  std::set<std::size_t> pointed_at;
  for (std::size_t i = 0; i < kind_of.size(); ++i) {
    for (const auto& [name, property] : objects[i]->thing.properties) {
      if (property.is_built_in) continue;
      const auto& index = property.refers == Property::Refers::no ? by_name : by_id;
      for (const std::string& value : property.values) {
        for (auto [entry, end] = index.equal_range(value); entry != end; ++entry) {
          if (entry->second == i) continue;
          kind_of[i]->second.fields[name].leads_to.insert(kind_of[entry->second]->first.second);
          if (pointed_at.insert(entry->second).second) ++kind_of[entry->second]->second.pointed_at;
        }
      }
    }
  }
  std::map<Index, bool> is_covered;  // for each level that has tiles
  for (const GridLayer& layer : scene.layers) {
    const std::vector<Index> counts = layer.count_tiles();
    for (std::size_t i = 0; i < layer.things.size(); ++i) add_cells(layer.things[i], counts[i]);
    const Box& box = scene.levels[layer.level].box;
    const auto tiles = static_cast<double>(std::reduce(counts.begin(), counts.end()));
    is_covered[layer.level] |= tiles * layer.cell.x * layer.cell.y >= box.width * box.height;
  }
  has_gaps_ |= scene.is_from_editor && !std::ranges::all_of(is_covered, [](const auto& level) { return level.second; });
}

Survey::Kinds Survey::kinds() const {
  Kinds all = kinds_;
  std::erase_if(all, [&](const auto& entry) {
    return entry.first.second.starts_with("char") && has_usual_meaning(entry.second.name, kinds_);
  });
  const bool is_a_mask = raster_values_.size() - raster_values_.count(0) == 1 && *raster_values_.begin() >= 0;
  for (auto& [place, kind] : all) {
    if (is_a_mask && place.second.starts_with("value"))
      kind.meaning = place.second == "value = 0" ? Meaning::wall : Meaning::floor;
    // An exit that has properties may lead to another map, and a wall that has properties may be breakable.
    const bool has_properties = kind.fields.size() > kind.fields.count("name");
    const bool is_plain = kind.meaning == Meaning::goal || kind.meaning == Meaning::wall;
    if (place.first == Order::of_class && kind.noun == "object" && is_plain && has_properties) kind.meaning.reset();
    // If the tiles of a layer of walls differ in a text, that may say what each of them is.
    const auto tells_apart = [](const auto& field) {
      const auto is_a_word = [](const auto& value) {
        return !value.first.empty() && value.first != "true" && value.first != "false" && !to_number(value.first);
      };
      return !field.first.starts_with("tile of ") && std::ranges::count_if(field.second.values, is_a_word) > 1;
    };
    if (place.first == Order::of_layer && kind.noun == "tile" && std::ranges::any_of(kind.fields, tells_apart))
      kind.meaning.reset();
  }
  return all;
}

Survey::Kinds::value_type& Survey::add(Order order, const std::string& matchers, const Thing& thing, const char* noun,
                                       Index count, std::optional<Meaning> meaning) {
  const auto [entry, is_new] = kinds_.try_emplace({order, matchers});
  SurveyedKind& kind = entry->second;
  kind.count += count;
  kind.noun = noun;
  if (is_new || kind.meaning != meaning) kind.meaning = is_new ? meaning : std::nullopt;
  kind.layers.insert(thing.layers.begin(), thing.layers.end());
  return *entry;
}

Survey::Kinds::value_type& Survey::add_object(const Thing& thing) {
  const auto add_as = [&](Order order, const std::string& matchers, const std::string& name,
                          std::optional<Meaning> meaning) -> auto& {
    Kinds::value_type& entry = add(order, matchers, thing, "object", 1, meaning);
    entry.second.name = name;
    note_properties(entry.second, thing, 1);
    if (name != thing.name && !thing.name.empty() && !thing.properties.contains("name"))
      ++entry.second.fields["name"].values[thing.name];
    return entry;
  };
  const std::string& name = thing.classes.empty() ? thing.name : thing.classes[0];
  if (name.empty() && !thing.layer_classes.empty()) {
    const std::string& of_layer = thing.layer_classes.back();
    return add_as(Order::of_property, "class = " + toml_string(of_layer), of_layer, evident_meaning(of_layer));
  }
  if (name.empty())
    return add_as(Order::of_layer, layer_line(thing.layers.back()), "", wall_if(is_in_layer_of_walls(thing)));
  const std::string matcher = cat(thing.classes.empty() ? "name" : "class", " = ", toml_string(name));
  for (const auto& [field, property] : thing.properties) {  // for example, an Item whose type is KeyA
    for (const std::string& value : property.enum_names.empty() ? property.values : property.enum_names) {
      if (has_a_word_of(name, {"item", "pickup", "chest"}) && has_a_word_of(value, {"key"}) &&
          !has_a_word_of(field, {"key", "lock", "locked", "needs"}))
        return add_as(Order::special, matcher + '\n' + where_line(field, value), value, Meaning::key);
    }
  }
  // A rule for a name comes after the rules for classes, because it also matches objects that have both that name and a
  // class.
  return add_as(thing.classes.empty() ? Order::of_property : Order::of_class, matcher, name, evident_meaning(name));
}

void Survey::add_cells(const Thing& thing, Index count) {
  const auto add_as = [&](const std::string& matchers, std::optional<Meaning> meaning) -> SurveyedKind& {
    return add(Order::of_class, matchers, thing, "cell", count, meaning).second;
  };
  if (!thing.character.empty()) {
    if (printable(thing.character) == thing.character || thing.character == "\t")
      add_as("char = " + toml_string(thing.character), std::nullopt).name = thing.character;
  } else if (thing.colour) {
    add_as("color = " + toml_string(colour_text(*thing.colour)),
           thing.colour == 0xFFFFFF ? Meaning::floor : wall_if(thing.colour == 0));
  } else if (thing.value && thing.layers.empty()) {
    raster_values_.insert(*thing.value);
    add_as(cat("value = ", thing.value->as<double>()), std::nullopt);
  } else if (thing.value) {
    const bool is_wall = thing.name.empty() ? thing.value == 1 && is_in_layer_of_walls(thing) : names_walls(thing.name);
    add_as(cat(layer_line(thing.layers[0]), "\nvalue = ", thing.value->as<double>()), wall_if(is_wall)).note =
        thing.name;
  } else {
    add_tiles(thing, count);
  }
}

// Tiles are grouped by class; otherwise by a property that is true or whose value means a wall; otherwise by layer.
void Survey::add_tiles(const Thing& thing, Index count) {
  for (const std::string& name : thing.classes) {
    SurveyedKind& kind =
        add(Order::of_class, "class = " + toml_string(name), thing, "tile", count, evident_meaning(name)).second;
    kind.name = name;
    note_properties(kind, thing, count);
  }
  if (!thing.classes.empty() || thing.decoration) return;
  for (const auto& [name, property] : thing.properties) {
    for (const std::string& value : property.enum_names.empty() ? property.values : property.enum_names) {
      if (is_in_layer_of_walls(thing) || (value != "true" && !names_walls(value))) continue;
      const bool is_wall = value == "true" ? names_walls(name) : has_a_word_of(name, {"type", "kind"});
      add(Order::of_property, where_line(name, value), thing, "tile", count, wall_if(is_wall));
      return;
    }
  }
  SurveyedKind& kind =
      add(Order::of_layer, layer_line(thing.layers.back()), thing, "tile", count, wall_if(is_in_layer_of_walls(thing)))
          .second;
  note_properties(kind, thing, count);
  kind.fields["tile of " + thing.tileset].values[tile_text(thing)] += count;
}

}  // namespace gridreach::detail
