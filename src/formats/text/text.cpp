#include "formats/text/text.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace gridreach::detail {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

std::string_view trim_end(std::string_view text) {
  for (;;) {
    if (!text.empty() && is_blank(text.back())) {
      text.remove_suffix(1);
    } else if (text.ends_with(no_break_space)) {
      text.remove_suffix(2);
    } else {
      return text;
    }
  }
}

}  // namespace

std::string read_text(const Input& input) {
  std::string text = input.all();
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    std::optional<std::string> decoded = from_utf16(text, text[0] == '\xFE');
    if (!decoded) input.fail("this UTF-16 text is damaged or cut short; save it again, as UTF-8");
    text = std::move(*decoded);
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\r') == std::string::npos) return text;

  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r') {
      // CRLF, and the CR CR LF of a CRLF file that was written in text mode, are one line end; so is a lone CR.
      const std::string_view rest = std::string_view(text).substr(i, 3);
      if (rest.starts_with("\r\n") || rest == "\r\r\n") continue;
      text[i] = '\n';
    }
    text[kept++] = text[i];
  }
  text.resize(kept);
  return text;
}

std::vector<Line> split_lines(std::string_view text) {
  std::vector<Line> lines;
  for (Index number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view line = trim_end(text.substr(0, end));
    if (!line.empty() || !lines.empty()) lines.push_back({number, line, text.substr(0, end)});
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  while (!lines.empty() && lines.back().text.empty()) lines.pop_back();
  return lines;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), is_blank)) != text.end();) {
    const auto end = std::find_if(at, text.end(), is_blank);
    words.emplace_back(at, end);
    at = end;
  }
  return words;
}

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) take_character(text);
  return trim_end(text);
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

Index width(const Line& line) {
  Index count = 0;
  for (std::string_view rest = line.text; !rest.empty(); take_character(rest)) ++count;
  return count;
}

Index column_of(const Line& line, std::string_view part) {
  Index column = 1;
  for (std::string_view before = line.untrimmed.substr(0, part.data() - line.untrimmed.data()); !before.empty();
       take_character(before))
    ++column;
  return column;
}

std::string place(const Line& line, std::string_view part) {
  return cat("line ", line.number, ", column ", column_of(line, part));
}

}  // namespace gridreach::detail
