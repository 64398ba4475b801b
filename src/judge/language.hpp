// The judge's messages are in English and Korean. Both versions are written together, where the message is used.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/words.hpp"

namespace gridreach::judge {

enum class Language : std::uint8_t { english, korean };

/// A front end calls this before any work.
void use_language(Language language);

struct Phrase {
  std::string_view english, korean;

  [[nodiscard]] std::string_view text() const;
  friend void append(std::string& text, const Phrase& phrase) { text += phrase.text(); }
};

/// Replaces each of {0} to {9} with the element of `parts` at that index.
std::string fill_in(std::string_view pattern, std::initializer_list<std::string> parts);

template <class... Parts>
std::string say(std::string_view english, std::string_view korean, const Parts&... parts) {
  return fill_in(Phrase{english, korean}.text(), {detail::cat(parts)...});
}

}  // namespace gridreach::judge
