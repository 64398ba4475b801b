#include "formats/godot/project.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {

// Godot prefers the uid, but the two differ only in a scene that has not been saved since a file was moved. So the
// project is searched only if the path leads to nothing.
std::string GodotProject::path_of(const Variant& file) {
  const auto [known, is_new] = paths_.try_emplace({file.text, file.uid});
  if (!is_new) return known->second;
  const std::optional<std::string> path = folder_->inside(file.text);
  if (path && folder_->has_file(*path)) return known->second = *path;
  return known->second = file.uid.empty() ? "" : folder_->path_of(file.uid);
}

const ResourceFile& GodotProject::read(const Variant& file) {
  const std::string path = path_of(file);
  const auto refuse = [&](const char* why) {
    scene_.fail(cat("it refers to ", in_quotes(file.text.empty() ? file.uid : file.text), why));
  };
  if (file.text.ends_with(".scn") || file.text.ends_with(".res"))
    refuse(", which is in Godot's binary format; save that as a .tscn or a .tres");
  if (scene_.path().empty()) refuse(", so it must be read from its place in the project");
  if (path.empty() && !file.text.empty() && !folder_->inside(file.text)) refuse(", which lies outside the project");
  if (path.empty()) {
    refuse(folder_->has_project_file()
               ? ", and the project has no such file; put it there, or fix the name"
               : ", and no project.godot lies beside or above it; keep the scene in its project");
  }
  if (!files_.contains(path)) {
    const Input input = scene_.open_beside(folder_->relative_to_scene(path));
    files_[path] = std::make_unique<ResourceFile>(input, read_text(input), folder_of(path));
  }
  return *files_.at(path);
}

const GodotSection* GodotProject::resource(const Variant& value) {
  if (value.kind != Variant::Kind::file) return value.resource;
  const ResourceFile& file = read(value);
  const auto main = std::ranges::find(file.sections, "resource", &GodotSection::tag);
  static const GodotSection with_no_properties;
  return main == file.sections.end() ? &with_no_properties : &*main;
}

const ScriptClass& GodotProject::script(const Variant& value) {
  const auto [known, is_new] = scripts_.try_emplace({value.text + value.uid, value.resource});
  if (is_new && value.kind == Variant::Kind::file) add_script_file(path_of(value), known->second, 0);
  if (is_new && value.resource != nullptr)
    add_script((*value.resource)["script/source"].text, "res://", known->second, 0);
  if (!is_new) return known->second;
  for (auto& [name, property] : known->second.exports) resolve_enum(property, known->second.enums);
  return known->second;
}

void GodotProject::add_script_file(const std::string& path, ScriptClass& whole, int depth) {
  constexpr int most_bases = 32;
  if (path.ends_with(".cs")) whole.names.push_back(std::filesystem::path(path).stem().string());
  if (!path.ends_with(".gd") || depth > most_bases) {
    whole.is_whole = false;
    return;
  }
  add_script(read_text(scene_.open_beside(folder_->relative_to_scene(path))), path, whole, depth);
}

// A base that no script of the project names is one of the engine's own classes.
void GodotProject::add_script(const std::string& source, const std::string& path, ScriptClass& whole, int depth) {
  Script script = read_script(source);
  if (!script.class_name.empty()) whole.names.push_back(script.class_name);
  whole.exports.merge(script.exports);
  whole.enums.merge(script.enums);
  const std::string& base = script.base.text;
  if (script.base.kind == Variant::Kind::text) {
    const bool is_relative = base.find("://") == std::string::npos;
    add_script_file(path_of({.kind = Variant::Kind::file,
                             .text = is_relative ? folder_of(path) + base : base,
                             .uid = is_relative ? "" : base}),
                    whole, depth + 1);
  } else if (const std::string of_base =
                 base.empty() || base == "Node2D" || base.ends_with("Body2D") || base == "Area2D"
                     ? ""
                     : folder_->path_of(base);
             !of_base.empty()) {
    add_script_file(of_base, whole, depth + 1);
  }
}

}  // namespace gridreach::detail
