#include "formats/godot/resource_file.hpp"

#include <map>

#include "base/words.hpp"

namespace gridreach::detail {
namespace {

GodotSection read_heading(VariantReader& reader) {
  GodotSection section{"", reader.line()};
  section.tag = reader.name();
  while (!reader.take(']')) {
    const std::string name = reader.name();
    if (!reader.take('='))
      throw VariantReader::Error{cat(in_quotes(name), " in a heading has no = and value after it")};
    section.heading[name] = reader.value();
  }
  return section;
}

Variant external_resource(const std::string& path, const std::string& uid, const std::string& folder) {
  if (path.starts_with("uid://")) return {.kind = Variant::Kind::file, .uid = path};
  return {
      .kind = Variant::Kind::file, .text = path.find("://") != std::string::npos ? path : folder + path, .uid = uid};
}

}  // namespace

bool looks_like_godot_text(std::string_view text) {
  const std::string_view start = VariantReader(text).rest();
  return start.starts_with("[gd_scene") || start.starts_with("[gd_resource");
}

ResourceFile::ResourceFile(const Input& input, const std::string& text, const std::string& folder)
    : name(input.name()) {
  if (!looks_like_godot_text(text))
    input.fail("this is not a text scene or resource of Godot, which begins with [gd_scene or [gd_resource");
  std::map<std::pair<std::string, std::string>, Variant> resources;  // by the call that refers to each, and its id
  VariantReader reader(text, [&](Variant& call) {
    if (call.text == "Resource" && !call.items.empty())
      call = external_resource(call.items.back().text, call.items.size() > 1 ? call.items[0].text : "", folder);
    if (call.kind != Variant::Kind::call || (call.text != "ExtResource" && call.text != "SubResource")) return;
    const std::string id = call.items.empty() ? "" : call.items[0].text;
    const auto found = resources.find({call.text, id});
    if (found == resources.end())
      throw VariantReader::Error{cat(call.text, ' ', in_quotes(id), " is not declared above it")};
    call = found->second;
  });
  try {
    while (!reader.rest().empty()) {
      if (reader.rest().starts_with("<<<<<<<"))
        throw VariantReader::Error{"it has a merge conflict; resolve that first"};
      if (!reader.take('[')) {
        const std::string key = reader.key();
        sections.back().properties[key] = reader.value();
        continue;
      }
      GodotSection& section = sections.emplace_back(read_heading(reader));
      if (section.tag == "resource") section.heading["type"] = value_in(sections.front().heading, "type");
      const auto text_of = [&](const char* field) { return value_in(section.heading, field).text; };
      if (section.tag == "ext_resource")
        resources[{"ExtResource", text_of("id")}] = external_resource(text_of("path"), text_of("uid"), folder);
      if (section.tag == "sub_resource")
        resources[{"SubResource", text_of("id")}] = {.kind = Variant::Kind::resource, .resource = &section};
    }
  } catch (const VariantReader::Error& error) {
    input.fail(cat("line ", reader.line(), ": ", error.sentence));
  }
  const double format = value_in(sections.front().heading, "format").number(3);
  if (format < 2) fail(sections.front(), "this is a file of Godot 2; open and save it in Godot 3");
  if (format > 4)
    fail(sections.front(), cat("its format ", format, " is newer than those of Godot 3 and 4 that are read"));
}

void ResourceFile::fail(const GodotSection& section, std::string_view sentence) const {
  throw InputError(cat(name, ": line ", section.line, ": ", sentence));
}

}  // namespace gridreach::detail
