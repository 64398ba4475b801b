#include "formats/text.hpp"

#include <algorithm>
#include <charconv>

#include "map/words.hpp"

namespace gridreach::detail {
namespace {

void append_utf8(std::string& text, char32_t code) {
  int tail = 0;
  for (const char32_t limit : {0x80U, 0x800U, 0x10000U}) tail += code >= limit ? 1 : 0;
  text += static_cast<char>(tail == 0 ? code : (0xFF80U >> tail) | (code >> (6 * tail)));
  while (tail-- > 0) text += static_cast<char>(0x80 | ((code >> (6 * tail)) & 0x3F));
}

std::string from_utf16(const Input& input, std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) input.fail("this UTF-16 text ends in the middle of a character; the file is cut short");
  const auto unit = [&](std::size_t i) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    return static_cast<char32_t>(big_endian ? first << 8 | second : second << 8 | first);
  };
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    char32_t code = unit(i);
    if (code >> 10 == 0x36 && i + 2 < bytes.size() && unit(i + 2) >> 10 == 0x37) {
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(i += 2) & 0x3FF));
    }
    append_utf8(text, code);
  }
  return text;
}

std::string hexadecimal(char byte) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  return {digits[(byte >> 4) & 15], digits[byte & 15]};
}

bool is_invalid(std::string_view character) { return character.size() == 1 && (character[0] & 0x80) != 0; }

bool is_control(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  if (character.size() == 2) return first == 0xC2 && static_cast<unsigned char>(character[1]) < 0xA0;
  return first < 0x20 || first == 0x7F;
}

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

template <class Number>
std::optional<Number> convert(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string read_text(const Input& input) {
  std::string text = input.all();
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    text = from_utf16(input, text, text[0] == '\xFE');
  } else if (text.size() >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0 ? text[2] : text[3]) == 0) {
    text = from_utf16(input, text, text[0] == 0);
  }
  while (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark of DOS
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
  for (const auto* at = text.begin(); (at = std::find_if_not(at, text.end(), is_blank)) != text.end();) {
    const auto* end = std::find_if(at, text.end(), is_blank);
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

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view take_character(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text[0]);
  std::size_t length = 1;
  for (const int limit : {0xC2, 0xE0, 0xF0}) length += first >= limit && first < 0xF5 ? 1 : 0;
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  if (length > 1 && (length > text.size() || !std::ranges::all_of(text.substr(1, length - 1), continues))) length = 1;
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(length);
  return character;
}

std::string describe_character(std::string_view character) {
  if (character == "\t") return "a tab";
  if (character == " ") return "a space";
  if (is_invalid(character)) return cat("the byte 0x", hexadecimal(character[0]), ", which is not UTF-8");
  if (is_control(character)) return "the control character 0x" + hexadecimal(character.back());
  return in_quotes(character);
}

std::string place(const Line& line, std::string_view part) {
  Index column = 1;
  for (std::string_view before = line.untrimmed.substr(0, part.begin() - line.untrimmed.begin()); !before.empty();
       take_character(before))
    ++column;
  return cat("line ", line.number, ", column ", column);
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const bool unsafe = is_invalid(character) || is_control(character);
    safe += unsafe ? "\\x" + hexadecimal(character.back()) : std::string(character);
  }
  return safe;
}

std::optional<double> to_number(std::string_view text) { return convert<double>(text); }
std::optional<Index> to_integer(std::string_view text) { return convert<Index>(text); }

}  // namespace gridreach::detail
