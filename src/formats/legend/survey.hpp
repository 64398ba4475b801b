// What a project's files hold, kind by kind, with the meanings that their names suggest. A draft is written from it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "formats/legend/rule.hpp"

namespace gridreach::detail {

/// The things that one rule of a draft matches.
struct SurveyedKind {
  struct Field {
    std::map<std::string, Index> values;  ///< how many things have each; "" if it is empty
    bool has_ids = false, has_points = false;
    std::set<std::string> leads_to;  ///< the matchers of the kinds of object that its values are the ids or names of
  };
  Index count = 0;
  std::string noun, note;
  std::string name;  ///< its class, or whatever else it goes by
  std::optional<Meaning> meaning;
  std::map<std::string, Field> fields;               ///< its properties; "name" is also the names of objects of a class
  std::set<std::pair<std::string, Index>> pictures;  ///< tilesets and tiles
};

class Survey {
 public:
  /// Rules are written in this order, so that the narrower come first.
  enum class Order : std::uint8_t { special, of_class, of_property, of_layer };
  /// By order, and by the lines of the rule's matchers.
  using Kinds = std::map<std::pair<Order, std::string>, SurveyedKind>;

  void add(const Scene& scene);
  [[nodiscard]] const Kinds& kinds() const { return kinds_; }

 private:
  Kinds::value_type& add(Order order, const std::string& matchers, const char* noun, Index count,
                         std::optional<Meaning> meaning);
  Kinds::value_type& add_object(const Thing& thing);
  void add_cells(const Thing& thing, Index count);
  void add_tiles(const Thing& thing, Index count);
  void add_tile_properties(const Thing& thing, Index count);

  Kinds kinds_;
};

/// In lower case: "BossKey_2" has boss, key and 2.
Texts words_in_name(const std::string& name);
bool has_a_word_of(const std::string& name, std::initializer_list<const char*> words);
/// The meaning that a name suggests by one of its words.
std::optional<Meaning> guess_meaning(const std::string& name);
/// By its name. A layer named "wall tops" is a picture of walls, and no wall.
bool is_solid_layer(const std::string& name);
/// `where = { name = value }`
std::string where_line(const std::string& name, const std::string& value);

}  // namespace gridreach::detail
