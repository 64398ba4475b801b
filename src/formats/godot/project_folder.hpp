// The folder of a Godot project: what its paths mean. No path may lead out of it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "formats/input.hpp"

namespace gridreach::detail {

class ProjectFolder {
 public:
  /// The project is the nearest folder at or above the scene that has a project.godot, or else the scene's own folder.
  explicit ProjectFolder(const Input& scene);

  /// The res:// path of the scene, or empty if it is not a file.
  [[nodiscard]] const std::string& scene_path() const { return scene_path_; }
  [[nodiscard]] bool has_project_file() const { return has_project_file_; }

  /// Returns the path in its plain form, or nothing if it leads out of the project, by .. or by a symbolic link.
  [[nodiscard]] std::optional<std::string> inside(const std::string& path) const;
  /// The next two take a result of inside().
  [[nodiscard]] bool has_file(const std::string& path) const;
  [[nodiscard]] std::string relative_to_scene(const std::string& path) const;

  /// The res:// path of the file that has this uid://, or of the script with this class_name; empty if there is none.
  /// The first call reads the start of each scene, resource and script of the project.
  std::string path_of(const std::string& uid_or_class);

 private:
  [[nodiscard]] std::filesystem::path on_disk(const std::string& path) const;
  void index_file(const std::filesystem::path& file);

  std::filesystem::path root_, scene_folder_;
  std::string scene_path_;
  bool has_project_file_ = false;
  std::optional<std::map<std::string, std::string>> index_;
};

/// "res://levels/" of "res://levels/one.tscn".
inline std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

}  // namespace gridreach::detail
