// Applies a legend's rules to each thing in a scene, before anything is put on a map.
#pragma once

#include <vector>

#include "formats/legend/legend.hpp"
#include "map/mark_fields.hpp"

namespace gridreach::detail {

/// An object, or one kind of tile in a layer, with the results of the rules that match it.
struct ReadThing {
  const Thing* thing;
  const SceneObject* object;  ///< null for a tile
  Index level;
  /// The matching rules that only restrict sides or give a cost or ice, followed by the first matching rule that has an
  /// `is`.
  std::vector<Fit> fits{};
  Sides enter = all_sides, exit = all_sides;
  std::optional<double> cost{};  ///< from the first rule that gives one
  std::optional<bool> ice{};     ///< likewise
  std::optional<Pos> size{};     ///< in cells
  Index spends = 1;
  bool needs_no_rule = false;  ///< it is optional, or a part of an object that has a meaning
  Index height = INT64_MAX;    ///< its layer's position in the drawing order; objects are above all layers
  /// The names of a key, the names that a switch toggles or a plate gives, or the keys that open a door. Empty for a
  /// key tile with no name.
  Texts names{};
  std::map<std::string, Texts> conditions{};  ///< the conditions of its rule, with each {property} filled in
  std::vector<Destination> destinations{};    ///< of a link with `map` or `at`
  std::vector<Index> targets{};               ///< the objects that its `opens` or `to` refers to
  std::vector<Point> points{};                ///< the points that its `to` refers to
  Texts missing_ends{};                       ///< for each `to` that refers to nothing: its text, and a hint
  Texts faults{};                             ///< errors, reported only if it is on a requested map

  /// The rule that says what it is, or null.
  [[nodiscard]] const Rule* rule() const {
    return !fits.empty() && fits.back().rule().is ? &fits.back().rule() : nullptr;
  }
  [[nodiscard]] bool means(Meaning meaning) const { return rule() != nullptr && rule()->is == meaning; }
  [[nodiscard]] bool gives_names() const {
    return means(Meaning::key) || means(Meaning::switch_) || means(Meaning::plate);
  }
  [[nodiscard]] bool is_a_place() const { return object != nullptr && object->place >= 0; }
  [[nodiscard]] Texts condition(const std::string& field) const {
    const auto found = conditions.find(field);
    return found == conditions.end() ? Texts() : found->second;
  }
  [[nodiscard]] bool has_condition() const { return !condition("needs").empty() || !condition("unless").empty(); }
  /// Returns the mark with the flags and conditions from this thing's rule filled in.
  template <class Mark>
  [[nodiscard]] Mark completed(Mark mark) const {
    for_each_field(mark, [&]<class Value>(const auto& field, Value& value) {
      if constexpr (std::is_same_v<Value, bool>) value = rule()->has_flag(field.name);
      if constexpr (std::is_same_v<Value, Texts>) {
        if (!field.is_basic) value = condition(field.name);
      }
    });
    return mark;
  }
  [[nodiscard]] bool has_effect() const {
    return (enter & exit) != all_sides || fits.size() > (means(Meaning::ignore) ? 1 : 0);
  }
  /// The name to use for it in messages.
  [[nodiscard]] std::string label() const;
};

struct ReadLayer {
  const GridLayer* layer;
  std::vector<ReadThing> things;  ///< in the same order as in the layer
  bool has_effect;
};

class Interpreter {
 public:
  /// Reads every thing of every level, since a switch in one level may open a door in another. `scope` becomes part of
  /// the key names that are generated from object ids.
  Interpreter(const Input& input, const Scene& scene, const Legend& legend, std::string scope);

  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Legend& legend() const { return legend_; }
  [[nodiscard]] const std::string& scope() const { return scope_; }
  [[nodiscard]] const std::vector<ReadLayer>& layers() const { return layers_; }
  /// In the same order as in the scene.
  [[nodiscard]] const std::vector<ReadThing>& objects() const { return objects_; }
  /// All tiles and objects.
  [[nodiscard]] const std::vector<ReadThing*>& all() const { return all_; }

 private:
  [[nodiscard]] ReadThing read(const Thing& thing, const SceneObject* object, Index level) const;
  [[nodiscard]] const Rule* rule_of_owner(const SceneObject* object) const;
  void apply_rules(ReadThing& found) const;

  const Input& input_;
  const Scene& scene_;
  const Legend& legend_;
  std::string scope_;
  std::vector<ReadLayer> layers_;
  std::vector<ReadThing> objects_;
  std::vector<ReadThing*> all_;
};

/// The name of a key whose rule gives it none.
std::string own_key_name(const Thing& thing, const std::string& id);

}  // namespace gridreach::detail
