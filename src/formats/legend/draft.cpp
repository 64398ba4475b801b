#include "formats/legend/draft.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/draft_locks.hpp"
#include "formats/legend/legend.hpp"
#include "formats/legend/legend_fields.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

using Order = Survey::Order;

struct DraftRule {
  Order order;
  const std::string* matchers;
  const SurveyedKind* kind;
  DraftFields fields;

  [[nodiscard]] bool asks() const { return std::ranges::any_of(fields, &std::string::empty, &DraftField::value); }
};

DraftFields link_fields(const SurveyedKind& link) {
  Texts pointing, naming;
  for (const auto& [name, field] : link.fields) {
    if (has_a_word_of(name, {"button", "buttons", "plate", "plates", "switch", "switches"}))
      continue;  // these turn it on
    if (field.has_ids || field.has_points) pointing.push_back(name);
    if (!field.leads_to.empty()) naming.push_back(name);
  }
  if (pointing.empty()) pointing = naming;
  const bool has_other_fields = link.fields.size() > 1 + link.fields.count("name");  // one may name the target map
  if (pointing.size() == 1 && (!has_other_fields || naming.empty() || link.fields.at(pointing[0]).has_ids))
    return {{"to", property_references(pointing)}, {"one_way", "true"}, {"forced"}};
  const bool is_a_plain_pair = link.count == 2 && link.fields.size() == link.fields.count("name");
  return is_a_plain_pair ? DraftFields{{"forced"}} : DraftFields{{"to"}, {"one_way"}, {"forced"}};
}

// If a layer has many kinds with no obvious meaning, replaces their rules with one rule for the whole layer.
void fold_crowded_layers(Survey::Kinds& kinds, const std::map<std::string, DraftFields>& lock_fields) {
  constexpr Index most_questions = 12;
  const auto can_fold = [&](const Survey::Kinds::value_type& entry) {
    const auto& [place, kind] = entry;
    return place.first != Order::of_layer && !kind.meaning && !kind.layers.empty() &&
           !lock_fields.contains(place.second);
  };
  std::map<std::string, Index> questions;
  for (const auto& entry : kinds) {
    for (const std::string& layer : entry.second.layers) questions[layer] += can_fold(entry) ? 1 : 0;
  }
  Survey::Kinds layers;
  std::erase_if(kinds, [&](const auto& entry) {
    const auto& [place, kind] = entry;
    if (!can_fold(entry) ||
        !std::ranges::all_of(kind.layers, [&](const auto& layer) { return questions[layer] > most_questions; }))
      return false;
    for (const std::string& layer : kind.layers) {
      SurveyedKind& whole = layers[{Order::of_layer, layer_line(layer)}];
      whole.layers = {layer};
      whole.noun = "thing";
      whole.count += kind.count;
      whole.fields["kinds"].values[kind.name.empty() ? place.second : kind.name] += kind.count;
    }
    return true;
  });
  for (auto& [place, whole] : layers) {
    SurveyedKind& kind = kinds[place];
    whole.count += kind.count;
    whole.fields.merge(kind.fields);
    kind = std::move(whole);
  }
}

std::string summary_comment(const SurveyedKind& kind) {
  constexpr std::size_t most_fields = 6;
  std::string text =
      cat("\n# ", counted(kind.count, kind.noun), kind.note.empty() ? "" : ", " + printable(kind.note), '\n');
  std::size_t listed = 0;
  for (const auto& [name, field] : kind.fields) {
    if (++listed > most_fields) return text + cat("#   and ", kind.fields.size() - most_fields, " more\n");
    Texts shown;
    for (const auto& [value, count] : field.values) shown.push_back(cat(in_quotes(value), " (", count, ')'));
    text +=
        printable(cat("#   ", name, ": ", field.has_ids ? "objects" : list(shown, name == "kinds" ? 40 : 8))) + '\n';
  }
  return text;
}

std::string line_of(const DraftField& field) {
  if (!field.value.empty()) return cat(field.name, " = ", field.value, '\n');
  return cat("# ", choices_for(field.name), field.hint.empty() ? "" : "; " + printable(field.hint), '\n', field.name,
             " = \"?\"\n");
}

std::string text_of(const DraftRule& rule) {
  std::string text = cat(summary_comment(*rule.kind), "[[rule]]\n", *rule.matchers, '\n');
  for (const DraftField& field : rule.fields) text += line_of(field);
  return text;
}

// Puts the rules that contain a "?" first, and then the others. A more specific rule still comes before any rule that
// could match the same things.
std::vector<const DraftRule*> questions_first(const std::vector<DraftRule>& rules) {
  std::vector<bool> is_early(rules.size());
  std::map<std::string, Order> widest;  // for each layer, the most general order among the early rules
  for (std::size_t i = rules.size(); i-- > 0;) {
    const DraftRule& rule = rules[i];
    const auto is_hidden = [&](const std::string& layer) {
      return widest.contains(layer) && widest[layer] > rule.order;
    };
    is_early[i] = rule.asks() || std::ranges::any_of(rule.kind->layers, is_hidden);
    for (const std::string& layer : is_early[i] ? rule.kind->layers : std::set<std::string>())
      widest.emplace(layer, rule.order);
  }
  std::vector<const DraftRule*> sorted(rules.size());
  std::ranges::transform(rules, sorted.begin(), [](const DraftRule& rule) { return &rule; });
  std::ranges::stable_sort(sorted, {}, [&](const DraftRule* rule) {
    const bool is_late = !is_early[rule - rules.data()];
    return std::tuple(is_late, rule->order, !rule->asks());
  });
  return sorted;
}

}  // namespace

std::string write_draft(const Survey& survey) {
  constexpr std::size_t most_values = 300;
  Survey::Kinds kinds = survey.kinds();
  const std::map<std::string, DraftFields> lock_fields = pair_keys_with_doors(kinds);
  fold_crowded_layers(kinds, lock_fields);
  std::vector<DraftRule> rules;
  std::size_t values = 0;
  for (const auto& [place, kind] : kinds) {
    if ((place.second.starts_with("value") || place.second.starts_with("color")) && ++values > most_values) continue;
    DraftFields fields{{"is", kind.meaning ? toml_string(cat(word_for(meaning_words, *kind.meaning))) : ""}};
    if (!kind.meaning && has_a_word_of(kind.name + ' ' + place.second, {"ice", "icy", "slide", "slidey", "slippery"}))
      fields[0].hint = R"(for ice, "floor" with ice = true)";
    if (kind.meaning == Meaning::link) std::ranges::move(link_fields(kind), std::back_inserter(fields));
    if (lock_fields.contains(place.second)) std::ranges::copy(lock_fields.at(place.second), std::back_inserter(fields));
    rules.push_back({place.first, &place.second, &kind, std::move(fields)});
  }
  const bool has_walls =
      std::ranges::any_of(kinds, [](const auto& entry) { return entry.second.meaning == Meaning::wall; });
  std::string text =
      R"(# For each thing in a level, the first rule that matches applies. Put an answer in place of each "?": a level is
# refused while one applies to it. If the tiles of a layer differ, copy its rule and add tile = [...] to the first.
)";
  if (survey.has_editors_level()) text += '\n' + line_of({"empty", has_walls || !survey.has_gaps() ? "\"floor\"" : ""});
  if (survey.lacks_grid()) text += line_of({"cell"});
  for (const DraftRule* rule : questions_first(rules)) text += text_of(*rule);
  if (values > most_values)
    text += cat("\n# ", values - most_values, " more values\n[[rule]]\nvalue = \"<0,>=0\"\n", line_of({"is"}));
  return text;
}

}  // namespace gridreach::detail
