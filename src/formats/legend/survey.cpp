#include "formats/legend/survey.hpp"

#include <algorithm>
#include <cstdio>

#include "base/words.hpp"
#include "formats/legend/legend.hpp"
#include "formats/text/text.hpp"
#include "formats/text/text_map.hpp"

namespace gridreach::detail {
namespace {

std::optional<Meaning> wall_if(bool is_wall) { return is_wall ? std::optional(Meaning::wall) : std::nullopt; }

// What stops only enemies is no wall to the player.
bool suggests_wall(const std::string& name) {
  return guess_meaning(name) == Meaning::wall &&
         !has_a_word_of(name, {"enemy", "enemies", "npc", "monster", "camera", "bullet", "projectile"});
}

void note_properties(SurveyedKind& kind, const Thing& thing, Index count) {
  for (const auto& [name, property] : thing.properties) {
    SurveyedKind::Field& field = kind.fields[name];
    field.has_ids |= property.refers == Property::Refers::yes;
    field.has_points |= !property.points.empty();
    for (const std::string& value : property.values) field.values[value] += count;
    if (property.values.empty()) field.values[""] += count;
  }
  if (thing.tile) kind.pictures.emplace(thing.tileset, *thing.tile);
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

std::optional<Meaning> guess_meaning(const std::string& name) {
  using enum Meaning;
  static const std::vector<std::pair<Meaning, std::string>> clues{
      {door, " door gate lock secret "},
      {key, " key keycard button switch lever "},
      {relay, " relay repeater "},
      {start, " start player "},
      {goal, " goal exit finish "},
      {link, " teleport teleporter portal warp "},
      {item, " item coin gem treasure chest "},
      {wall, " wall collision collide collider solid obstacle blocked "}};
  Texts words = words_in_name(name);
  for (std::string& word : words) {
    if (word.ends_with('s')) word.pop_back();
    word = cat(' ', word, ' ');
  }
  // An ExitSign is no exit, and an EnemyStart no start.
  const std::string_view others = " sign block blocker enemy npc monster hole sound light camera decoration ";
  const bool is_something_else =
      std::ranges::any_of(words, [&](const std::string& word) { return others.find(word) != std::string_view::npos; });
  // A DoorKey or a GateLever is no door.
  if (!words.empty() && clues[1].second.find(words.back()) != std::string::npos && !is_something_else) return key;
  for (const auto& [meaning, known] : clues) {
    if (is_something_else && meaning != door && meaning != wall) continue;
    for (const std::string& word : words) {
      if (known.find(word) != std::string::npos) return meaning;
    }
  }
  return std::nullopt;
}

bool has_a_word_of(const std::string& name, std::initializer_list<const char*> words) {
  return std::ranges::any_of(words_in_name(name),
                             [&](const std::string& word) { return std::ranges::count(words, word) > 0; });
}

bool is_solid_layer(const std::string& name) {
  const std::string lower = lower_case(name);
  return lower == "wall" || lower == "walls" || (suggests_wall(name) && lower.find("wall") == std::string::npos);
}

std::string where_line(const std::string& name, const std::string& value) {
  const auto is_plain = [](char c) { return c > 0 && (std::isalnum(c) != 0 || c == '_'); };
  const bool is_bare = !name.empty() && std::ranges::all_of(name, is_plain);
  const bool is_truth = value == "true" || value == "false";
  return cat("where = { ", is_bare ? name : toml_string(name), " = ", is_truth ? value : toml_string(value), " }");
}

void Survey::add(const Scene& scene) {
  std::vector<Kinds::value_type*> kind_of;
  std::map<std::string, std::set<std::string>> by_id, by_name;  // the matchers of their kinds
  for (const SceneObject& object : scene.objects) {
    const std::string& matchers = kind_of.emplace_back(&add_object(object.thing))->first.second;
    by_id[object.id].insert(matchers);
    if (!object.thing.name.empty()) by_name[object.thing.name].insert(matchers);
  }
  for (std::size_t i = 0; i < kind_of.size(); ++i) {
    for (const auto& [name, property] : scene.objects[i].thing.properties) {
      const auto& index = property.refers == Property::Refers::no ? by_name : by_id;
      for (const std::string& value : property.values) {
        if (index.contains(value))
          kind_of[i]->second.fields[name].leads_to.insert(index.at(value).begin(), index.at(value).end());
      }
    }
  }
  for (const GridLayer& layer : scene.layers) {
    std::vector<Index> counts(layer.things.size());
    layer.for_each_tile([&](const GridLayer::Patch&, Pos, std::size_t kind) { ++counts[kind]; });
    for (std::size_t i = 0; i < layer.things.size(); ++i) add_cells(layer.things[i], counts[i]);
  }
}

Survey::Kinds::value_type& Survey::add(Order order, const std::string& matchers, const char* noun, Index count,
                                       std::optional<Meaning> meaning) {
  Kinds::value_type& entry = *kinds_.try_emplace({order, matchers}).first;
  entry.second.count += count;
  entry.second.noun = noun;
  if (meaning) entry.second.meaning = meaning;
  return entry;
}

Survey::Kinds::value_type& Survey::add_object(const Thing& thing) {
  const auto add_as = [&](Order order, const std::string& matchers, const std::string& name,
                          std::optional<Meaning> meaning) -> auto& {
    Kinds::value_type& entry = add(order, matchers, "object", 1, meaning);
    entry.second.name = name;
    note_properties(entry.second, thing, 1);
    if (!thing.classes.empty() && !thing.name.empty() && !thing.properties.contains("name"))
      ++entry.second.fields["name"].values[thing.name];
    return entry;
  };
  const std::string& name = thing.classes.empty() ? thing.name : thing.classes[0];
  if (name.empty() && !thing.layer_classes.empty()) {
    const std::string& of_layer = thing.layer_classes.back();
    return add_as(Order::of_layer, "class = " + toml_string(of_layer), of_layer, guess_meaning(of_layer));
  }
  if (name.empty()) {
    return add_as(Order::of_layer, "layer = " + toml_string(thing.layers.back()), "",
                  wall_if(suggests_wall(thing.layers.back())));
  }
  const std::string matcher = cat(thing.classes.empty() ? "name" : "class", " = ", toml_string(name));
  for (const auto& [field, property] : thing.properties) {  // an Item whose type is KeyA
    for (const std::string& value : property.enum_names.empty() ? property.values : property.enum_names) {
      if (guess_meaning(name) != Meaning::item || guess_meaning(value) != Meaning::key) continue;
      if (has_a_word_of(field, {"trigger"})) continue;  // a chest that a switch reveals holds no switch
      return add_as(Order::special, matcher + '\n' + where_line(field, value), value, Meaning::key);
    }
  }
  return add_as(Order::of_class, matcher, name, guess_meaning(name));
}

void Survey::add_cells(const Thing& thing, Index count) {
  if (!thing.character.empty()) {
    Map trial(1, 1);
    const bool known = place_symbol(trial, {0, 0}, thing.character);
    if (printable(thing.character) != thing.character && thing.character != "\t") return;
    add(Order::of_class, "char = " + toml_string(thing.character), "cell", count,
        known ? std::nullopt : std::optional(Meaning::floor))
        .second.note = known ? "with a meaning of its own already" : "a guess";
  } else if (thing.colour) {
    std::array<char, 8> text{};
    std::snprintf(text.data(), text.size(), "#%06X", *thing.colour & 0xFFFFFF);
    add(Order::of_class, "color = " + toml_string(text.data()), "cell", count, wall_if(thing.value < 128));
  } else if (thing.value) {
    const std::string layer = thing.layers.empty() ? "" : "layer = " + toml_string(thing.layers[0]) + '\n';
    const bool wall =
        thing.layers.empty() ? thing.value == 0 : suggests_wall(thing.name.empty() ? thing.layers[0] : thing.name);
    add(Order::of_class, cat(layer, "value = ", thing.value->as<double>()), "cell", count, wall_if(wall)).second.note =
        thing.name;
  } else {
    add_tiles(thing, count);
  }
}

void Survey::add_tiles(const Thing& thing, Index count) {
  for (const std::string& name : thing.classes) {
    SurveyedKind& kind =
        add(Order::of_class, "class = " + toml_string(name), "tile", count, guess_meaning(name)).second;
    kind.name = name;
    note_properties(kind, thing, count);
  }
  if (thing.classes.empty()) add_tile_properties(thing, count);
  if (thing.decoration) return;
  const std::string& layer = thing.layers.back();
  const bool solid = is_solid_layer(layer) || std::ranges::any_of(thing.layer_classes, is_solid_layer);
  add(Order::of_layer, "layer = " + toml_string(layer), "tile", count, wall_if(solid))
      .second.fields["tile of " + thing.tileset]
      .values[cat(*thing.tile)] += count;
}

void Survey::add_tile_properties(const Thing& thing, Index count) {
  for (const auto& [name, property] : thing.properties) {
    for (const std::string& value : property.enum_names) {
      add(Order::of_property, where_line(name, value), "tile", count, wall_if(suggests_wall(value)));
    }
    if (!property.enum_names.empty() || property.values.size() != 1) continue;
    const std::string lower = lower_case(name);
    const auto has_side = [&](const char* side) { return lower.find(side) != std::string::npos; };
    const bool sided = std::ranges::any_of(std::array{"up", "down", "left", "right", "top", "bottom"}, has_side);
    const std::string& value = property.values[0];
    const bool is_its_kind = lower == "type" || lower == "kind";
    const bool is_wall = is_its_kind ? is_solid_layer(value) : value == "true" && !sided && suggests_wall(name);
    add(Order::of_property, where_line(name, value), "tile", count, wall_if(is_wall));
  }
}

}  // namespace gridreach::detail
