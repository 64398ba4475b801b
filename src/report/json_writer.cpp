#include "report/json_writer.hpp"

#include <nlohmann/json.hpp>

namespace gridreach::detail {

void JsonWriter::value(std::string_view text) {
  raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void JsonWriter::value(double number) { raw(nlohmann::json(number).dump()); }

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ": ";
  needs_comma_ = false;
  return *this;
}

void JsonWriter::raw(std::string_view json) {
  if (needs_comma_) text_ += ", ";
  text_ += json;
  needs_comma_ = true;
}

}  // namespace gridreach::detail
