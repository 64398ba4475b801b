#include "map/wkt.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace gridreach::detail {
namespace {

constexpr int deepest_wkt = 32;

// In a quoted text, two quotes stand for one.
std::string take_quoted(std::string_view& text) {
  std::string value;
  for (bool is_first = true; text.starts_with('"'); is_first = false) {
    const std::size_t end = std::min(text.find('"', 1), text.size());
    if (!is_first) value += '"';
    value += text.substr(1, end - 1);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return value;
}

// `text` starts after the opening bracket.
WktNode take_node(std::string_view keyword, std::string_view& text, int depth) {
  WktNode node{std::string(keyword), {}, {}};
  for (char& c : node.keyword) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  while (depth < deepest_wkt) {
    text.remove_prefix(std::min(text.find_first_not_of(", \t\r\n"), text.size()));
    if (text.starts_with('"')) {
      node.values.push_back(take_quoted(text));
      continue;
    }
    const std::string_view word = text.substr(0, text.find_first_of("[](),\""));
    text.remove_prefix(word.size());
    const std::string_view trimmed = word.substr(0, word.find_first_of(" \t\r\n"));
    if (text.starts_with('[') || text.starts_with('(')) {
      text.remove_prefix(1);
      node.children.push_back(take_node(trimmed, text, depth + 1));
    } else if (!word.empty()) {
      node.values.emplace_back(trimmed);
    } else {
      text.remove_prefix(text.empty() ? 0 : 1);
      break;
    }
  }
  return node;
}

}  // namespace

bool WktNode::is(Keywords keywords) const { return std::ranges::find(keywords, keyword) != keywords.end(); }

std::optional<double> WktNode::number(std::size_t index) const {
  if (index >= values.size()) return std::nullopt;
  std::istringstream text(values[index]);
  text.imbue(std::locale::classic());
  double value = 0;
  return text >> value ? std::optional(value) : std::nullopt;
}

const WktNode* WktNode::child(Keywords keywords) const {
  const auto found = std::ranges::find_if(children, [&](const WktNode& one) { return one.is(keywords); });
  return found == children.end() ? nullptr : &*found;
}

const WktNode* WktNode::find(Keywords keywords) const {
  if (is(keywords)) return this;
  for (const WktNode& one : children) {
    if (const WktNode* found = one.find(keywords)) return found;
  }
  return nullptr;
}

const WktNode* WktNode::horizontal_system() const {
  return find({"PROJCS", "GEOGCS", "LOCAL_CS", "PROJCRS", "PROJECTEDCRS", "DERIVEDPROJCRS", "GEOGCRS", "GEOGRAPHICCRS",
               "GEODCRS", "GEODETICCRS", "ENGCRS", "ENGINEERINGCRS"});
}

WktNode parse_wkt(std::string_view text) {
  const std::size_t bracket = text.find('[');
  if (bracket == std::string_view::npos) return {};
  std::size_t start = bracket;
  while (start > 0 && (std::isalpha(static_cast<unsigned char>(text[start - 1])) != 0 || text[start - 1] == '_'))
    --start;
  const std::string_view keyword = text.substr(start, bracket - start);
  text.remove_prefix(bracket + 1);
  return take_node(keyword, text, 0);
}

std::string letters_and_digits(std::string_view name) {
  std::string plain;
  for (const unsigned char c : name) {
    if (std::isalnum(c) != 0) plain += static_cast<char>(std::tolower(c));
  }
  return plain;
}

}  // namespace gridreach::detail
