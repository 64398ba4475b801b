#include "formats/raster/plain_numbers.hpp"

#include "base/spelling.hpp"
#include "base/words.hpp"

namespace gridreach::detail {
namespace {

bool is_a_mask_for_costs(const ValueSurvey& all) {
  if (all.has_several_non_zero() || all.negative_or_infinite()) return false;
  if (all.values().empty()) return true;
  const Number& greatest = *all.values().rbegin();
  return greatest == 0 || greatest == 1 || (greatest == 255 && all.has_zero());
}

std::string costs_or_mask() {
  return cat("give ", option("values", "costs"), " if they are costs, or ", option("values", "open"),
             " if they only mark the open cells");
}

}  // namespace

bool are_costs(const ValueSurvey& all, NumbersIn source) {
  return !all.has_zero() && !is_a_mask_for_costs(all) && source != NumbersIn::file_with_colour_table;
}

std::optional<Ambiguity> ambiguity_as_mask(const ValueSurvey& all, NumbersIn source) {
  const std::string start = source == NumbersIn::array ? "the array " : "it ";
  const std::string where = source == NumbersIn::array ? " to Map" : "";
  if (const std::optional<Number>& odd = all.negative_or_infinite()) {
    return Ambiguity{Reading::mask, cat(start, "has the value ", all.text_of(*odd),
                                        ", which may be open, a wall or no data; name the open values by giving ",
                                        option("open", ">0"), " or the like", where)};
  }
  if (source == NumbersIn::array || !all.has_several_non_zero()) return std::nullopt;
  const Number middle = *std::next(all.values().begin(), std::ssize(all.values()) / 2);
  const std::string threshold = all.is_full() ? cat(", as in ", option("open", '>' + all.text_of(middle))) : "";
  return Ambiguity{Reading::mask,
                   cat("it has several values (", all.list_values(), "); name the open ones with ", option("open"),
                       threshold, ", or give ", option("values", "open"), " if all but 0 are open, or ",
                       option("values", "classes"), " for the regions of each class")};
}

std::vector<Ambiguity> ambiguities_of(const ValueSurvey& all, NumbersIn source) {
  std::vector<Ambiguity> found;
  if (std::optional<Ambiguity> one = ambiguity_as_mask(all, source)) found.push_back(std::move(*one));
  if (is_a_mask_for_costs(all) || are_costs(all, source)) return found;
  const std::string sentence = cat(
      source == NumbersIn::array ? "the array" : "it", " has the values ", all.list_values(),
      all.has_zero() ? ", and 0 may be a wall or may cost nothing; " : ", and a colour table, so they may be classes; ",
      costs_or_mask());
  found.insert(found.end(), {{Reading::route, sentence}, {Reading::cost_surface, sentence}});
  return found;
}

std::vector<Ambiguity> ambiguities_of_open_cells(const ValueSurvey& open) {
  if (open.values().size() < 2) return {};
  return {
      {Reading::cost_surface, cat("its open cells have several values (", open.list_values(), "); ", costs_or_mask())}};
}

}  // namespace gridreach::detail
