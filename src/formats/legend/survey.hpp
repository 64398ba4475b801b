// Lists the kinds of things in a project's files, with their meanings where those are obvious. A draft legend is
// written from this.
#pragma once

#include <map>
#include <set>

#include "formats/legend/rule.hpp"

namespace gridreach::detail {

/// The things that one rule of a draft matches.
struct SurveyedKind {
  struct Field {
    std::map<std::string, Index> values;  ///< how many things have each; "" if it is empty
    bool has_ids = false, has_points = false;
    std::set<std::string> leads_to;  ///< the matchers of the object kinds that its values refer to by id or name
  };

  Index count = 0;
  Index pointed_at = 0;  ///< how many of them another object refers to
  std::string noun, note;
  std::string name;                ///< its class, or another name that identifies it
  std::optional<Meaning> meaning;  ///< set only if it is obvious
  std::set<std::string> layers;
  std::map<std::string, Field> fields;               ///< its properties; "name" also holds the objects' names
  std::set<std::pair<std::string, Index>> pictures;  ///< tilesets and tiles

  /// Do its things differ in this field?
  [[nodiscard]] bool varies(const Field& field) const {
    return field.values.empty() || field.values.begin()->second < count;
  }
};

class Survey {
 public:
  /// If two rules match the same thing, the rule with the earlier Order must come first.
  enum class Order : std::uint8_t { special, of_class, of_property, of_layer };
  /// The key is the order and the text of the rule's matchers.
  using Kinds = std::map<std::pair<Order, std::string>, SurveyedKind>;

  void add(const Scene& scene);
  /// The kinds, including conclusions that can be drawn only after all files are added.
  [[nodiscard]] Kinds kinds() const;
  [[nodiscard]] bool has_editors_level() const { return has_editors_level_; }
  [[nodiscard]] bool lacks_grid() const { return lacks_grid_; }
  /// Whether some level has tiles, but no layer that covers the whole level.
  [[nodiscard]] bool has_gaps() const { return has_gaps_; }

 private:
  Kinds::value_type& add(Order order, const std::string& matchers, const Thing& thing, const char* noun, Index count,
                         std::optional<Meaning> meaning);
  Kinds::value_type& add_object(const Thing& thing);
  void add_cells(const Thing& thing, Index count);
  void add_tiles(const Thing& thing, Index count);

  Kinds kinds_;
  std::set<Number> raster_values_;
  bool has_editors_level_ = false, has_gaps_ = false, lacks_grid_ = false;
};

/// Splits a name into lower-case words: "BossKey_2" gives boss, key and 2.
Texts words_in_name(const std::string& name);
bool has_a_word_of(const std::string& name, std::initializer_list<const char*> words);
/// `layer = "name"`
std::string layer_line(const std::string& name);

}  // namespace gridreach::detail
