// Validates a legend against a level: everything must be accounted for, and every name must resolve.
#pragma once

#include <set>

#include "formats/legend/faults.hpp"
#include "formats/legend/interpreter.hpp"
#include "formats/legend/map_maker.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

/// How many things of each class, or else each layer, fell to the rule that ignores the rest.
using LeftOutCounts = std::map<std::pair<bool, std::string>, Index>;

/// For the things of these levels: each must have a rule, and no "?" may apply to it.
void account_for_things(const Interpreter& read, std::span<const Index> levels, Faults& faults,
                        LeftOutCounts& left_out);

/// Finds the words that the legend and the file spell nearly alike, and the properties that cannot be read in full.
void review_words(const Interpreter& read, Faults& faults);

/// By some key or switch of the file, or by the text of a rule for one.
std::set<std::string> names_given_by(const Interpreter& read);

/// Those in the conditions and the `takes` of these levels that are not among the given ones, each once.
void add_unknown_names(const Interpreter& read, std::span<const Index> levels, const std::set<std::string>& given,
                       std::vector<UnknownName>& unknown);

}  // namespace gridreach::detail
