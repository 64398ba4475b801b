// A .tscn or .tres file, as sections whose references to resources are resolved.
#pragma once

#include <deque>
#include <string>

#include "formats/godot/variant.hpp"
#include "formats/input.hpp"

namespace gridreach::detail {

struct ResourceFile {
  /// `folder` is the res:// path of the file's folder, with its last slash. Throws InputError, with the line.
  ResourceFile(const Input& input, const std::string& text, const std::string& folder);
  ResourceFile(const ResourceFile&) = delete;
  ResourceFile& operator=(const ResourceFile&) = delete;

  [[nodiscard]] bool is_scene() const { return sections.front().tag == "gd_scene"; }
  /// Throws InputError.
  [[noreturn]] void fail(const GodotSection& section, std::string_view sentence) const;

  std::string name;                   ///< for messages
  std::deque<GodotSection> sections;  ///< the first is the file's own heading
};

/// Decides from the first characters of a text.
bool looks_like_godot_text(std::string_view text);

}  // namespace gridreach::detail
