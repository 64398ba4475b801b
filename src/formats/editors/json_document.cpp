#include "formats/editors/json_document.hpp"

#include <cmath>

#include "base/words.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {

Json parse_json(const Input& input, const std::string& text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && (text[i] | 0x20) == '{' && ++depth > 4 * most_nesting) {  // the test matches both { and [
      input.fail(cat("byte ", i, ": its JSON nests more than ", 4 * most_nesting, " deep"));
    } else if (!quoted && (text[i] | 0x20) == '}') {
      --depth;
    }
  }
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) input.fail("it is empty; save it again from the editor");
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    input.fail(cat("this JSON is damaged or cut short (", what.substr(what.find("] ") + 2, 160),
                   "); save it again from the editor"));
  }
}

namespace {
const Json& field_of(const Json& object, const char* field) {
  static const Json null;
  const auto found = object.find(field);
  return found == object.end() ? null : *found;
}
}  // namespace

double number_in(const Json& object, const char* field, std::optional<double> absent) {
  const Json& value = field_of(object, field);
  if (value.is_null() && absent) return *absent;
  const double number = value.is_number() ? value.get<double>() : to_number(trim(as_text(value))).value_or(NAN);
  if (!(std::abs(number) <= 1e15))
    throw BadField(cat('\'', field, value.is_null() ? "' is missing" : "' is not a number of a sensible size"));
  return number;
}

Index count_in(const Json& object, const char* field, Index least, std::optional<Index> absent) {
  const double number = number_in(object, field, absent);
  if (number < static_cast<double>(least) || number > UINT32_MAX || number != std::floor(number)) {
    throw BadField(cat('\'', field, "' is ", number, ", and must be a whole number from ", least));
  }
  return static_cast<Index>(number);
}

std::string text_in(const Json& object, const char* field) { return as_text(field_of(object, field)); }

const Json& list_in(const Json& object, const char* field) {
  const Json& value = field_of(object, field);
  if (!value.is_null() && !value.is_array()) throw BadField(cat('\'', field, "' is not a list"));
  return value;
}

std::string as_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return cat(value.get<double>());
  return value.is_number() || value.is_boolean() ? value.dump() : "";
}

void with_place_in_errors(const Input& input, const std::string& place, const std::function<void()>& work) {
  try {
    work();
  } catch (const BadField& error) {
    input.fail(cat(place, ": ", error.what()));
  } catch (const Json::exception&) {
    input.fail(place + ": a field is missing or has the wrong type; save the file again from the editor");
  }
}

}  // namespace gridreach::detail
