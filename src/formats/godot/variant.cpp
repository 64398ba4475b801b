#include "formats/godot/variant.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/text/characters.hpp"
#include "formats/text/numerals.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

constexpr std::string_view variant_punctuation = " \t\r\n,:;=()[]{}\"'";

}  // namespace

double Variant::number(double otherwise) const {
  const std::optional<double> found = kind == Kind::word ? to_number(text) : std::nullopt;
  return found && std::isfinite(*found) ? *found : otherwise;
}

Point Variant::point(Point otherwise) const {
  return kind == Kind::call && items.size() == 2 ? Point{items[0].number(), items[1].number()} : otherwise;
}

std::vector<Point> Variant::points() const {
  std::vector<Point> all;
  for (std::size_t i = 0; kind == Kind::call && i + 1 < items.size(); i += 2)
    all.push_back({items[i].number(), items[i + 1].number()});
  return all;
}

const Variant& Variant::at(std::string_view key) const {
  for (std::size_t i = 0; kind == Kind::dictionary && i + 1 < items.size(); i += 2) {
    if (items[i].text == key) return items[i + 1];
  }
  return value_in({}, key);
}

const Variant& value_in(const Variants& all, std::string_view name) {
  static const Variant nothing;
  const auto found = all.find(name);
  return found == all.end() ? nothing : found->second;
}

std::string_view VariantReader::advance(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  line_ += std::ranges::count(taken, '\n');
  rest_.remove_prefix(taken.size());
  return taken;
}

std::string_view VariantReader::rest() {
  for (advance(rest_.find_first_not_of(" \t\r\n")); rest_.starts_with(';'); advance(rest_.find_first_not_of(" \t\r\n")))
    advance(rest_.find('\n'));
  return rest_;
}

bool VariantReader::take(char c) { return rest().starts_with(c) && !advance(1).empty(); }

void VariantReader::fail_here(std::string_view wanted) {
  std::string_view next = rest();
  throw Error{cat(next.empty() ? "the file ends" : "found " + describe_character(take_character(next)), " where ",
                  wanted, " should be")};
}

std::string VariantReader::name() {
  if (rest().starts_with('"') || rest_.starts_with('\'')) return string();
  const std::string_view word = advance(rest_.find_first_of(variant_punctuation));
  if (word.empty()) fail_here("a name or a value");
  return std::string(word);
}

std::string VariantReader::key() {
  std::string text = rest().starts_with('"') ? string() : std::string(trim(advance(rest_.find_first_of("=\n"))));
  if (rest_.starts_with('\n') || !take('=')) throw Error{cat(in_quotes(text), " has no = and value after it")};
  return text;
}

std::string VariantReader::string() {
  const char quote = advance(1)[0];
  const std::array stops{quote, '\\'};
  for (std::string text;; append_escape(text)) {
    text += advance(rest_.find_first_of(std::string_view(stops.data(), stops.size())));
    if (rest_.empty()) throw Error{"the file ends inside a string"};
    if (advance(1)[0] == quote) return text;
  }
}

// Two \u escapes may be the halves of one character, as in UTF-16.
void VariantReader::append_escape(std::string& text) {
  const auto take_code = [&](std::size_t digits) {
    const std::string_view hex = advance(digits);
    std::uint32_t code = 0;
    if (hex.size() < digits ||
        std::from_chars(hex.data(), hex.data() + hex.size(), code, 16).ptr != hex.data() + hex.size())
      throw Error{"a string has a \\u with no hexadecimal number after it"};
    return code;
  };
  const std::string_view letter = advance(1);
  if (letter != "u" && letter != "U") {
    const std::size_t known = letter.empty() ? std::string_view::npos : std::string_view("btnfr").find(letter);
    text += known == std::string_view::npos ? letter : std::string_view("\b\t\n\f\r").substr(known, 1);
    return;
  }
  std::uint32_t code = take_code(letter == "u" ? 4 : 6);
  if (code >> 10 == 0xD800 >> 10 && rest_.starts_with("\\u") && !advance(2).empty())
    code = 0x10000 + ((code & 0x3FF) << 10 | (take_code(4) & 0x3FF));
  const bool is_valid = code <= 0x10FFFF && code >> 11 != 0xD800 >> 11;
  utf8::append(is_valid ? code : 0xFFFD, std::back_inserter(text));
}

// A dictionary and an Object() have colons between their items as well as commas.
std::vector<Variant> VariantReader::items_until(char end, int depth) {
  std::vector<Variant> items;
  while (!take(end)) {
    note_work(8);
    items.push_back(value(depth + 1));
    if (!take(',') && !take(':') && !rest().starts_with(end)) fail_here(cat("a comma or ", end));
  }
  return items;
}

Variant VariantReader::word_or_call(int depth) {
  Variant word{Variant::Kind::word, name()};
  const bool has_element_types = (word.text == "Array" || word.text == "Dictionary") && rest_.starts_with('[');
  if (has_element_types && take('[')) items_until(']', depth);
  if (!trim(rest_.substr(0, rest_.find_first_not_of(" \t") + 1)).starts_with('('))
    return word.text == "null" || word.text == "nil" ? Variant() : word;
  take('(');
  Variant call{Variant::Kind::call, std::move(word.text), items_until(')', depth)};
  if (has_element_types && call.items.size() == 1) return std::move(call.items[0]);
  if (resolve_) resolve_(call);
  return call;
}

Variant VariantReader::value(int depth) {
  constexpr int most_depth = 100;
  if (depth > most_depth) throw Error{cat("a value is nested more than ", most_depth, " deep")};
  if (take('[')) return {Variant::Kind::list, "", items_until(']', depth)};
  if (take('{')) return {Variant::Kind::dictionary, "", items_until('}', depth)};
  if (rest_.starts_with("&\"")) advance(1);
  if (rest_.starts_with("^\"") || rest_.starts_with("@\"")) {
    advance(1);
    return {Variant::Kind::call, "NodePath", {{Variant::Kind::text, string()}}};
  }
  if (rest_.starts_with('"') || rest_.starts_with('\'')) return {Variant::Kind::text, string()};
  return word_or_call(depth);
}

}  // namespace gridreach::detail
