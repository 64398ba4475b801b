// The files of a Godot project that one scene refers to. Each is read once.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "formats/godot/project_folder.hpp"
#include "formats/godot/resource_file.hpp"
#include "formats/godot/script.hpp"

namespace gridreach::detail {

/// A script, with all that it inherits.
struct ScriptClass {
  std::vector<std::string> names{};  ///< its class_name, and then those of its bases
  std::map<std::string, ExportedProperty> exports{};
  std::map<std::string, EnumNames> enums{};
  bool is_whole = true;  ///< false if it or a base is missing, or is not GDScript
};

class GodotProject {
 public:
  /// The scene must outlive this.
  explicit GodotProject(const Input& scene) : scene_(scene), folder_(std::make_shared<ProjectFolder>(scene)) {}

  [[nodiscard]] const Input& scene() const { return scene_; }
  [[nodiscard]] const std::shared_ptr<ProjectFolder>& folder() const { return folder_; }

  /// The res:// path of an external resource. It is empty if the project has no such file.
  std::string path_of(const Variant& file);
  /// Throws InputError if the file is missing, binary or damaged.
  const ResourceFile& read(const Variant& file);
  /// The resource that a value stands for, in its own file or another. Null for any other value. Throws as read() does.
  const GodotSection* resource(const Variant& value);
  /// The value may be an external or a built-in script, or nothing.
  const ScriptClass& script(const Variant& value);

 private:
  void add_script(const std::string& source, const std::string& path, ScriptClass& whole, int depth);
  void add_script_file(const std::string& path, ScriptClass& whole, int depth);

  const Input& scene_;
  std::shared_ptr<ProjectFolder> folder_;
  std::map<std::string, std::unique_ptr<ResourceFile>> files_;
  std::map<std::pair<std::string, std::string>, std::string> paths_;
  std::map<std::pair<std::string, const GodotSection*>, ScriptClass> scripts_;
};

}  // namespace gridreach::detail
