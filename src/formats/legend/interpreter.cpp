#include "formats/legend/interpreter.hpp"

#include <algorithm>
#include <utility>

#include "base/words.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/legend/references.hpp"
#include "formats/text/characters.hpp"
#include "map/condition.hpp"

namespace gridreach::detail {

namespace {

bool names_a_class(const Rule& rule, const Texts& classes) {
  return rule.is && std::ranges::find_first_of(rule.classes, classes) != rule.classes.end();
}

// A rule for a thing's own class takes priority over a rule for its layer's class. The exception is a layer of walls or
// void, which closes every tile in it.
bool own_class_takes_priority(const Legend& legend, const Rule& rule, const Thing& thing, bool is_tile) {
  if (!names_a_class(rule, thing.layer_classes) || names_a_class(rule, thing.classes)) return false;
  if (is_tile && (rule.is == Meaning::wall || rule.is == Meaning::void_)) return false;
  return std::ranges::any_of(
      legend.rules, [&](const Rule& other) { return names_a_class(other, thing.classes) && Fit::of(other, thing); });
}

// Throws InputError, whose message does not say where the thing is.
void fill_in_fields(ReadThing& thing) {
  const Fit& fit = thing.fits.back();
  const Rule& rule = fit.rule();
  thing.names =
      fit.fill_in(rule.is == Meaning::switch_ ? rule.toggles : (rule.is == Meaning::plate ? rule.gives : rule.key));
  thing.spends = fit.spends();
  for (const auto& [field, texts] : rule.conditions) thing.conditions[field] = fit.fill_in(texts);
  const Texts needs = thing.condition("needs"), unless = thing.condition("unless"), takes = thing.condition("takes");
  if (rule.has_destinations()) thing.destinations = fit.destinations();
  for (const Texts* names : {&std::as_const(thing.names), &needs, &unless, &takes}) {
    const auto other = std::ranges::find_if_not(*names, is_utf8);
    if (other != names->end()) throw InputError(in_quotes(*other) + " is not UTF-8; save the file as UTF-8");
  }
  try {
    for (const Texts* entries : {&needs, &unless}) std::ranges::for_each(*entries, parse_amount);
  } catch (const UsageError& error) {
    throw InputError(error.what());
  }
  for (const std::string& name : rule.is == Meaning::switch_ ? Texts{list(takes), list(thing.names)} : takes) {
    if (name.find('*') != std::string::npos)
      throw InputError(in_quotes(name) + " has a count, but `takes` and `toggles` apply to all keys of that name");
  }
  for (const std::string& name : rule.is == Meaning::plate ? thing.names : Texts()) {
    if (name.find('*') != std::string::npos)
      throw InputError(in_quotes(name) + " has a count, but a plate gives one of each name");
  }
}

// Does the rule pick this node out by a word of the user's own, and not by its type or its parents?
bool names_the_node(const Rule& rule, const Thing& node) {
  const auto is_named = [&](const std::string& name) {
    return name != node.node_type && std::ranges::count(rule.classes, name) > 0;
  };
  return !rule.names.empty() || std::ranges::any_of(node.classes, is_named);
}

void add_fit(ReadThing& found, const Fit& fit) {
  const Rule& rule = fit.rule();
  found.fits.insert(found.fits.end() - (found.rule() != nullptr ? 1 : 0), fit);
  found.enter &= fit.sides(rule.enter);
  found.exit &= fit.sides(rule.exit);
  if (!found.cost) found.cost = fit.cost();
  if (!found.ice) found.ice = rule.ice;
  if (!found.size) found.size = fit.size();
}

}  // namespace

std::string own_key_name(const Thing& thing, const std::string& id) {
  return cat(thing.classes.empty() ? "" : thing.classes[0], '#', id);
}

std::string ReadThing::label() const {
  if (object != nullptr) return object->label;
  if (!thing->character.empty()) return "the character " + in_quotes(thing->character);
  if (thing->colour) return "the colour " + colour_text(*thing->colour);
  const std::string kind = thing->tile || thing->atlas_tile
                               ? cat("tile ", tile_text(*thing), " of ", in_quotes(thing->tileset))
                               : cat("the value ", thing->value.value_or(0).as<double>());
  return kind + (thing->layers.empty() ? "" : " in layer " + in_quotes(thing->layers.back()));
}

Interpreter::Interpreter(const Input& input, const Scene& scene, const Legend& legend, std::string scope)
    : input_(input), scene_(scene), legend_(legend), scope_(std::move(scope)) {
  for (const GridLayer& layer : scene.layers) {
    std::vector<ReadThing> things;
    things.reserve(layer.things.size());
    for (const Thing& thing : layer.things) things.push_back(read(thing, nullptr, layer.level));
    for (ReadThing& tile : things) tile.height = (scene.lists_top_layer_first ? -1 : 1) * std::ssize(layers_);
    const bool has_effect = std::ranges::any_of(things, &ReadThing::has_effect);
    layers_.push_back({&layer, std::move(things), has_effect});
  }
  objects_.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects)
    all_.push_back(&objects_.emplace_back(read(object.thing, &object, object.level)));
  for (ReadLayer& layer : layers_) {
    for (ReadThing& tile : layer.things) all_.push_back(&tile);
  }
  follow_references(objects_, all_, scope_);
}

// The rule of the nearest object above it that has a meaning, or null.
const Rule* Interpreter::rule_of_owner(const SceneObject* object) const {
  for (Index above = object != nullptr ? object->parent : -1; above >= 0; above = scene_.objects[above].parent) {
    const ReadThing& owner = objects_[above];
    if (owner.rule() != nullptr && (!owner.means(Meaning::ignore) || !owner.rule()->questions.empty()))
      return owner.rule();
  }
  return nullptr;
}

void Interpreter::apply_rules(ReadThing& found) const {
  const Thing& thing = *found.thing;
  if (found.is_a_place()) return add_fit(found, Fit::of(legend_.places[found.object->place].rule, thing).value());
  const Rule* of_owner = rule_of_owner(found.object);
  found.needs_no_rule = of_owner != nullptr || (found.object != nullptr && found.object->is_optional);
  for (const Rule& rule : legend_.rules) {
    const bool adds_ground = !rule.is && ((!rule.cost.empty() && !found.cost) || (rule.ice && !found.ice));
    if (found.rule() != nullptr && !adds_ground) continue;
    if (found.needs_no_rule && (&rule == of_owner || !names_the_node(rule, thing))) continue;
    if (!scene_.is_from_editor && !rule.has_matcher()) {
      if (rule.is == Meaning::ignore) continue;
      throw InputError(
          cat("the legend's rule at line ", rule.line, " has no matcher, and so is only for the levels of ",
              "an editor; give it ",
              thing.character.empty() ? R"(a value, such as value = "<0,>=0" for all numbers)" : "a char"));
    }
    const std::optional<Fit> fit = Fit::of(rule, thing);
    if (fit && !own_class_takes_priority(legend_, rule, thing, found.object == nullptr)) add_fit(found, *fit);
  }
}

ReadThing Interpreter::read(const Thing& thing, const SceneObject* object, Index level) const {
  ReadThing found{&thing, object, level};
  try {
    apply_rules(found);
    if (found.size && object == nullptr) throw InputError("'size' is for objects, and a tile covers its own cell");
    if (legend_.is_icy && found.means(Meaning::floor) && !found.ice) found.ice = false;
    if (found.rule() != nullptr) fill_in_fields(found);
  } catch (const InputError& error) {
    input_.fail(cat(found.label(), ": ", error.what()));
  }
  const bool wants_a_name = found.means(Meaning::key) || (found.gives_names() && !found.rule()->opens.empty()) ||
                            (found.means(Meaning::plate) && found.rule()->gives.empty());
  if (wants_a_name && found.names.empty() && object != nullptr)
    found.names = {own_key_name(thing, scope_ + object->id)};
  return found;
}

}  // namespace gridreach::detail
