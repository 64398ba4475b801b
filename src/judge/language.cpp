#include "judge/language.hpp"

namespace gridreach::judge {
namespace {
Language current_language = Language::english;
}  // namespace

void use_language(Language language) { current_language = language; }

std::string_view Phrase::text() const { return current_language == Language::korean ? korean : english; }

std::string fill_in(std::string_view pattern, std::initializer_list<std::string> parts) {
  std::string text;
  for (std::size_t brace = pattern.find('{'); brace != std::string_view::npos; brace = pattern.find('{')) {
    text += pattern.substr(0, brace);
    text += parts.begin()[pattern[brace + 1] - '0'];
    pattern.remove_prefix(brace + 3);
  }
  return text += pattern;
}

}  // namespace gridreach::judge
