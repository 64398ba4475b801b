// Reads a legend's TOML.
#include "formats/legend/legend.hpp"

#include <charconv>
#include <set>

#include "base/near_miss.hpp"
#include "base/words.hpp"
#include "formats/legend/legend_fields.hpp"
#include "formats/legend/toml.hpp"
#include "formats/text/text.hpp"
#include "map/condition.hpp"
#include "map/costs.hpp"

namespace gridreach::detail {
namespace {

using Words = std::vector<std::string_view>;

bool is_a_question(const toml::node& node) { return node.value<std::string_view>() == "?"; }

Words names_of_fields(bool are_outside_rules) {
  Words names;
  for (const LegendField& field : legend_fields()) {
    if ((field.role == LegendField::Role::top) == are_outside_rules) names.push_back(field.name);
  }
  return names;
}

// "a key, an item or a switch"
std::string any_of_meanings(Texts meanings) {
  for (std::string& word : meanings) word = cat(word[0] == 'i' ? "an " : "a ", word, word == "deadly" ? " cell" : "");
  const std::string last = meanings.back();
  meanings.pop_back();
  return meanings.empty() ? last : cat(list(meanings), " or ", last);
}

class Parser {
 public:
  explicit Parser(const Input& input) : input_(input) {}

  [[noreturn]] void fail(const toml::node& at, std::string_view sentence) const {
    input_.fail(cat("line ", at.source().begin.line, ": ", sentence));
  }

  void require_known(const toml::node& at, std::string_view word, const Words& known, std::string_view what) const {
    if (std::ranges::count(known, word) > 0) return;
    const std::string lower = lower_case(word.substr(0, 40));
    const std::string_view nearest = std::ranges::min(known, {}, [&](auto one) { return edit_distance(lower, one); });
    fail(at,
         cat(in_quotes(word), " is not ", what, "; ",
             edit_distance(lower, nearest) <= 2 ? cat("did you mean '", nearest, "'?") : "choose from " + list(known)));
  }

  [[nodiscard]] Meaning meaning(const toml::node& node, std::string_view field, std::size_t count) const {
    Words meanings;
    for (const Named<Meaning>& one : std::span(meaning_words).first(std::min(count, meaning_words.size())))
      meanings.push_back(one.word);
    const std::string word = one_text(node, field);
    require_known(node, word, meanings, cat("a value of '", field, '\''));
    return *value_for(meaning_words, word);
  }

  [[nodiscard]] Point cell_size(const toml::node& node) const {
    const std::string text = list(texts(node, "cell"), SIZE_MAX, ",");
    const std::vector<std::string_view> parts = split_at(text, ',');
    const Point size{to_number(trim(parts.back())).value_or(0), to_number(trim(parts[0])).value_or(0)};
    if (parts.size() > 2 || !(size.x >= 1e-3 && size.y >= 1e-3 && size.x + size.y <= 2e6))
      fail(node, cat("'cell' takes ", choices_for("cell")));
    return size;
  }

  // `at`, `map` and `name` are the place's own, so a link gives its far end in `to`: "3,5", "shop:3,5" or "shop:door".
  [[nodiscard]] LegendPlace place(const toml::table& table) const {
    const toml::node* at = table.get("at");
    if (at == nullptr) fail(table, R"(this place does not say where it is; add at = "row,col")");
    const auto text_of = [&](const char* field) {
      return table.contains(field) ? one_text(*table.get(field), field) : "";
    };
    LegendPlace made{cells(*at), text_of("map"), text_of("name"), rule(table, {"at", "map", "name"})};
    for (const auto& [field, node] : table) {
      if (field != "name" && is_a_matcher(field.str()))
        fail(node,
             cat('\'', field.str(), "' is a matcher, and a place matches nothing; remove it, or write a [[rule]]"));
    }
    if (Rule& link = made.rule; link.to.size() == 1) {
      const std::size_t colon = link.to[0].rfind(':');
      if (colon != std::string::npos)
        std::tie(link.map, link.to[0]) = std::pair(link.to[0].substr(0, colon), link.to[0].substr(colon + 1));
      if (parse_position(link.to[0])) link.at = std::exchange(link.to, {})[0];
    }
    return made;
  }

  [[nodiscard]] Rule rule(const toml::table& table, const Words& skipped = {}) const {
    Rule made;
    made.line = table.source().begin.line;
    const toml::node* is = table.get("is");
    const bool asks_what_it_is = is != nullptr && is_a_question(*is);
    if (is != nullptr) made.is = asks_what_it_is ? Meaning::ignore : meaning(*is, "is", SIZE_MAX);
    const bool is_ignored = made.is == Meaning::ignore && !asks_what_it_is;
    for (const auto& [field, node] : table) {
      if (std::ranges::count(skipped, field.str()) > 0) continue;
      if (field == "empty" || field == "cell")
        fail(node, cat('\'', field.str(), "' is for the whole legend; move it above the first rule"));
      require_known(node, field.str(), names_of_fields(false), "a field of a rule");
      if (is_a_matcher(field.str())) {
        read_matcher(made, field.str(), node);
      } else if (is_a_question(node) && (field == "is" || !is_ignored)) {
        made.questions.emplace_back(field.str());
      } else if (made.is != Meaning::ignore) {  // a draft may suggest fields while `is` is still "?"
        read_effect(made, field.str(), node);
      }
    }
    if (!made.questions.empty()) return made;
    if (!made.is && std::ranges::none_of(Words{"enter", "exit", "sides", "cost", "ice"},
                                         [&](std::string_view field) { return table.contains(field); })) {
      fail(table, "this rule gives no meaning to what it matches; add is = \"wall\", or another meaning");
    }
    if (made.is == Meaning::switch_ && made.toggles.empty() && !made.conditions.contains("takes") &&
        made.opens.empty()) {
      fail(table, "this switch changes nothing; add toggles = \"name\"");
    }
    if (made.pixels && made.at.empty())
      fail(table, R"('pixels' says what 'at' counts; add at = "{y},{x}", or remove it)");
    if (!made.map.empty() && made.at.empty() && made.to.empty()) {
      fail(table,
           R"(this link names a map and no place in it; add at = "{row},{col}", to = "{object}" or to = "@start")");
    }
    return made;
  }

 private:
  [[nodiscard]] std::string one_text(const toml::node& node, std::string_view field) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return cat(integer->get());
    if (const auto* number = node.as_floating_point()) return cat(number->get());
    if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
    fail(node, cat('\'', field, "' takes text or a number here, as in ", field, " = \"...\""));
  }

  [[nodiscard]] Texts texts(const toml::node& node, std::string_view field) const {
    if (!node.is_array()) return {one_text(node, field)};
    Texts all;
    for (const toml::node& element : *node.as_array()) all.push_back(one_text(element, field));
    if (all.empty()) fail(node, cat("the list for '", field, "' is empty; fill it in, or leave the line out"));
    return all;
  }

  // "3,5", [3, 5], or a list of either.
  [[nodiscard]] std::vector<Pos> cells(const toml::node& node) const {
    const toml::array* all = node.as_array();
    if (all != nullptr && !all->empty() && !all->front().is_integer()) {
      std::vector<Pos> several;
      for (const toml::node& one : *all) std::ranges::copy(cells(one), std::back_inserter(several));
      return several;
    }
    const std::string text = list(texts(node, "at"), SIZE_MAX, ",");
    const std::optional<Pos> at = parse_position(text);
    if (!at) fail(node, cat(in_quotes(text), R"( is not a cell; write at = "row,col", or a list of those)"));
    return {*at};
  }

  // Calls `take` with each name and value of a table, in which a.b is one name.
  void read_entries(const toml::node& node, std::string_view field, const std::string& prefix,
                    const std::function<void(const std::string&, const toml::node&)>& take) const {
    if (!node.is_table()) fail(node, cat('\'', field, "' takes a table, as in ", field, " = { kind = \"iron\" }"));
    for (const auto& [name, value] : *node.as_table()) {
      if (value.is_table()) {
        read_entries(value, field, cat(prefix, name.str(), '.'), take);
      } else {
        take(cat(prefix, name.str()), value);
      }
    }
  }

  void add_match(Rule& rule, const std::string& name, const toml::node& node) const {
    const Texts earlier = rule.captured_names();
    try {
      Rule::Match& match = rule.match.emplace_back(Rule::Match{Pattern(name), {}});
      for (const std::string& text : texts(node, name)) {
        std::set<std::string> taken(earlier.begin(), earlier.end());
        for (const Pattern& pattern : {match.name, match.texts.emplace_back(text)}) {
          for (const std::string& capture : pattern.captured_names()) {
            if (!taken.insert(capture).second)
              fail(node, cat('{', capture, "} is captured twice; give each capture a different name"));
          }
        }
      }
    } catch (const UsageError& error) {
      fail(node, error.what());
    }
  }

  void add_number(Rule& rule, std::string_view field, const toml::node& node, const std::string& text) const {
    if (field == "color") {
      std::uint32_t colour = 0;
      const char* end = text.data() + text.size();
      if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, colour, 16).ptr != end) {
        fail(node, cat(in_quotes(text), " is not a colour; write it as \"#RRGGBB\""));
      }
      return rule.colours.add(ValueSet::Range{colour, colour});
    }
    if (const std::size_t colon = text.find(':'); field == "tile" && colon != std::string::npos) {
      const std::optional<Index> x = to_integer(trim(text.substr(0, colon))),
                                 y = to_integer(trim(text.substr(colon + 1)));
      if (!x || !y || std::min(*x, *y) < 0 || std::max(*x, *y) > UINT16_MAX)
        fail(node, cat(in_quotes(text), R"( is not a tile of an atlas; write its column and row as "2:0")"));
      const Index tile = atlas_tile_at(static_cast<std::uint16_t>(*x), static_cast<std::uint16_t>(*y));
      return rule.tiles.add(ValueSet::Range{tile, tile});
    }
    try {
      (field == "tile" ? rule.tiles : rule.values).add(ValueSet::parse(text));
    } catch (const UsageError& error) {
      if (field == "tile") fail(node, error.what());
      rule.value_names.push_back(text);
    }
  }

  void read_matcher(Rule& rule, std::string_view field, const toml::node& node) const {
    if (field == "char") rule.characters = texts(node, field);
    if (field == "layer") rule.layers = texts(node, field);
    if (field == "class") rule.classes = texts(node, field);
    if (field == "name") rule.names = texts(node, field);
    if (field == "tileset") rule.tilesets = texts(node, field);
    if (field == "has") rule.has = texts(node, field);
    if (field == "split") rule.split = one_text(node, field);
    if (field == "split" && rule.split.empty()) fail(node, "'split' takes a list separator, as in split = \",\"");
    if (field == "where") {
      read_entries(node, field, "", [&](const std::string& name, const toml::node& value) {
        rule.where.emplace_back(name, texts(value, name));
      });
    }
    if (field == "match") {
      read_entries(node, field, "",
                   [&](const std::string& name, const toml::node& value) { add_match(rule, name, value); });
    }
    if (field == "value" || field == "tile" || field == "color") {
      for (const std::string& text : texts(node, field)) add_number(rule, field, node, text);
    }
    for (std::size_t i = 0; field == "char" && i < rule.characters.size(); ++i) {
      std::string_view rest = rule.characters[i];
      if (rest.empty() || take_character(rest) != rule.characters[i]) {
        fail(node, cat(in_quotes(rule.characters[i]), " is not one character; list several as char = [\"a\", \"b\"]"));
      }
    }
  }

  [[nodiscard]] Texts with_properties(const toml::node& node, std::string_view field) const {
    Texts all = texts(node, field);
    for (const std::string& text : all) {
      if (const std::size_t last = text.rfind('{');
          last != std::string::npos && text.find('}', last) == std::string::npos) {
        fail(node, cat(in_quotes(text), " has a { without its }; write a property as {name}"));
      }
    }
    return all;
  }

  // An empty list is no condition.
  [[nodiscard]] Texts amounts(const toml::node& node, std::string_view field) const {
    if (node.is_array() && node.as_array()->empty()) return {};
    Texts all = with_properties(node, field);
    try {
      for (const std::string& text : all) {
        if (text.find('{') == std::string::npos) parse_amount(text);
      }
    } catch (const UsageError& error) {
      fail(node, error.what());
    }
    return all;
  }

  [[nodiscard]] std::string one_with_properties(const toml::node& node, std::string_view field) const {
    if (node.is_array())
      fail(node, cat('\'', field, "' takes one text, as in ", field,
                     field == "map" ? R"( = "cellar")" : (field == "spends" ? " = 2" : R"( = "3,5")")));
    return with_properties(node, field)[0];
  }

  [[nodiscard]] std::string cost(const Rule& rule, const toml::node& node) const {
    if (rule.is == Meaning::wall || rule.is == Meaning::void_)
      fail(node, "'cost' is for what can be walked on; remove it, or change 'is'");
    const std::string text = node.is_array() ? "" : with_properties(node, "cost")[0];
    if (text.find('{') == std::string::npos && !is_a_cost(to_number(text).value_or(-1)))
      fail(node, "'cost' takes a number from 0 up, as in cost = 5, or a {property}");
    return text;
  }

  [[nodiscard]] Texts sides(const toml::node& node, std::string_view field) const {
    if (node.is_array() && node.as_array()->empty()) return {};
    Texts all = with_properties(node, field);
    for (const std::string& text : all) {
      if (text.find('{') != std::string::npos || parse_sides(text)) continue;
      fail(node, cat('\'', field,
                     "' takes some of the letters N, E, S and W, as in \"NEW\", a list of up, down, left and right, or "
                     "a {property}"));
    }
    return all;
  }

  void read_effect(Rule& rule, std::string_view field, const toml::node& node) const {
    const LegendField& row = *legend_field(field);
    if (const Texts& meanings = row.meanings;
        !meanings.empty() && (!rule.is || std::ranges::count(meanings, word_for(meaning_words, *rule.is)) == 0)) {
      fail(node, cat('\'', field, "' is for ", meanings[0] == "floor" ? "floor or a link" : any_of_meanings(meanings),
                     "; remove it, or change 'is'"));
    }
    const auto truth = [&] {
      if (!node.is_boolean()) fail(node, cat('\'', field, "' takes true or false, without quotes"));
      return node.as_boolean()->get();
    };
    if (row.of_mark == LegendField::OfMark::flag && truth()) rule.flags.emplace_back(field);
    if (row.of_mark == LegendField::OfMark::condition) rule.conditions[std::string(field)] = amounts(node, field);
    if (field == "enter" || field == "sides") rule.enter.push_back(sides(node, field));
    if (field == "exit" || field == "sides") rule.exit.push_back(sides(node, field));
    if (field == "key") rule.key = with_properties(node, field);
    if (field == "opens") rule.opens = with_properties(node, field);
    if (field == "to") rule.to = with_properties(node, field);
    if (field == "unlocked") rule.unlocked = meaning(node, field, 3);
    if (field == "spent") rule.spent = truth();
    if (field == "over") rule.over = truth();
    if (field == "whole") rule.whole = truth();
    if (field == "toggles") rule.toggles = amounts(node, field);
    if (field == "map") rule.map = one_with_properties(node, field);
    if (field == "cost") rule.cost = cost(rule, node);
    if (field == "at") rule.at = one_with_properties(node, field);
    if (field == "gives") rule.gives = amounts(node, field);
    if (field == "spends") rule.spends = one_with_properties(node, field);
    if (field == "pixels") rule.pixels = truth();
    if (field == "size") rule.size = one_with_properties(node, field);
    if (field == "ice") rule.ice = truth();
    if (field == "ice" && (rule.is == Meaning::wall || rule.is == Meaning::void_))
      fail(node, "'ice' is for what can be walked on; remove it, or change 'is'");
    if (field == "broken") {
      require_known(node, one_text(node, field), {"ignore"}, "a value of 'broken'");
      rule.ignores_broken = true;
    }
  }

  const Input& input_;
};

// A plate needs no name of its own if a property of a door or a condition may point at it.
void refuse_idle_plates(const Legend& legend, const Input& input) {
  const auto may_point = [](const Rule& rule) {
    Texts texts = rule.is == Meaning::door ? rule.key : Texts();
    for (const auto& entry : rule.conditions) texts.insert(texts.end(), entry.second.begin(), entry.second.end());
    return std::ranges::any_of(texts, [](const std::string& text) { return text.starts_with('{'); });
  };
  const auto refuse_if_idle = [&](const Rule& rule) {
    if (rule.is == Meaning::plate && rule.gives.empty() && rule.opens.empty() && rule.questions.empty())
      input.fail(cat("line ", rule.line, R"(: this plate changes nothing; add gives = "name")"));
  };
  if (!legend.has_rule(may_point)) std::ranges::for_each(legend.rules, refuse_if_idle);
  std::ranges::for_each(legend.places, refuse_if_idle, &LegendPlace::rule);
}

}  // namespace

Legend::Legend(const Input& input) : name(input.name()) {
  toml::table root;
  try {
    root = toml::parse(read_text(input));
  } catch (const toml::parse_error& error) {
    input.fail(cat("line ", error.source().begin.line, ", column ", error.source().begin.column,
                   ": this is not valid TOML (", error.description(), ')'));
  }
  const Parser parser(input);
  if (const toml::node* version = root.get("version");
      version != nullptr && version->value_exact<std::int64_t>() != 1 && version->value_exact<std::int64_t>() != 2) {
    parser.fail(*version,
                "this gridreach reads legends of version = 1 or 2; delete this line, or get a newer gridreach");
  }
  for (const auto& [field, node] : root) {
    parser.require_known(node, field.str(), names_of_fields(true), "a field of a legend");
    if (field == "empty" && is_a_question(node)) line_of_unanswered_empty = node.source().begin.line;
    if (field == "empty" && !is_a_question(node)) {
      parser.require_known(node, node.value_or(""), {"floor", "wall", "void", "ice"}, "a value of 'empty'");
      names_empty = true;
      is_icy = node.value<std::string_view>() == "ice";
      if (!is_icy) empty = parser.meaning(node, "empty", 3);
    }
    if (field == "cell" && !is_a_question(node)) cell = parser.cell_size(node);
    if (field != "rule" && field != "place") continue;
    if (!node.is_array_of_tables())
      parser.fail(node, cat("begin each ", field.str(), " with [[", field.str(), "]], in double brackets"));
    for (const toml::node& table : *node.as_array())
      field == "rule" ? rules.push_back(parser.rule(*table.as_table()))
                      : places.push_back(parser.place(*table.as_table()));
    if (field == "rule") is_inline = node.as_array()->front().as_table()->is_inline();
  }
  refuse_idle_plates(*this, input);
}

}  // namespace gridreach::detail
