// Converts between the values of an enum and their names.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace gridreach::detail {

template <class Value>
struct Named {
  std::string_view word;
  Value value;
};

template <class Value, std::size_t kCount>
using WordTable = std::array<Named<Value>, kCount>;

/// The value must be in the table.
template <class Value, std::size_t kCount>
std::string_view word_for(const WordTable<Value, kCount>& words, Value value) {
  return std::ranges::find(words, value, &Named<Value>::value)->word;
}

template <class Value, std::size_t kCount>
std::optional<Value> value_for(const WordTable<Value, kCount>& words, std::string_view word) {
  for (const Named<Value>& one : words) {
    if (one.word == word) return one.value;
  }
  return std::nullopt;
}

}  // namespace gridreach::detail
