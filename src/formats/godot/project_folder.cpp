#include "formats/godot/project_folder.hpp"

#include <algorithm>
#include <vector>

#include "base/notify.hpp"
#include "formats/godot/script.hpp"

namespace gridreach::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view resource_scheme = "res://";

}  // namespace

ProjectFolder::ProjectFolder(const Input& scene) {
  if (scene.path().empty()) return;
  std::error_code absent;
  root_ = scene_folder_ = fs::canonical(fs::absolute(scene.path()).parent_path(), absent);
  for (fs::path folder = root_; !has_project_file_ && !folder.empty();
       folder = folder.has_relative_path() ? folder.parent_path() : "") {
    has_project_file_ = fs::is_regular_file(folder / "project.godot", absent);
    if (has_project_file_) root_ = folder;
  }
  scene_path_ = std::string(resource_scheme) +
                (scene_folder_ / scene.path().filename()).lexically_relative(root_).generic_string();
}

fs::path ProjectFolder::on_disk(const std::string& path) const { return root_ / path.substr(resource_scheme.size()); }

std::optional<std::string> ProjectFolder::inside(const std::string& path) const {
  if (root_.empty() || !path.starts_with(resource_scheme) || path.find('\0') != std::string::npos) return std::nullopt;
  std::string portable = path.substr(std::min(path.find_first_not_of('/', resource_scheme.size()), path.size()));
  std::ranges::replace(portable, '\\', '/');
  const fs::path plain = fs::path(portable).lexically_normal();
  const auto leads_out = [](const fs::path& one) { return one.empty() || one.has_root_path() || *one.begin() == ".."; };
  if (leads_out(plain)) return std::nullopt;
  std::error_code absent;
  if (const fs::path real = fs::canonical(root_ / plain, absent); !absent && leads_out(real.lexically_relative(root_)))
    return std::nullopt;
  return std::string(resource_scheme) + plain.generic_string();
}

bool ProjectFolder::has_file(const std::string& path) const {
  std::error_code absent;
  return fs::is_regular_file(on_disk(path), absent);
}

std::string ProjectFolder::relative_to_scene(const std::string& path) const {
  return on_disk(path).lexically_relative(scene_folder_).generic_string();
}

// A scene or resource has its uid in its first line, and a script has it in a file beside it.
void ProjectFolder::index_file(const fs::path& file) {
  const fs::path extension = file.extension();
  if (extension != ".tscn" && extension != ".tres" && extension != ".uid" && extension != ".gd") return;
  std::string path = std::string(resource_scheme) + file.lexically_relative(root_).generic_string();
  std::string start = Input(file).bytes(0, extension == ".gd" ? 8192 : 512);
  if (extension == ".gd") {
    index_->emplace(read_script(start).class_name, path);
    return;
  }
  start.resize(std::min(start.find('\n'), start.size()));
  if (extension == ".uid") path.resize(path.size() - 4);
  if (const std::size_t uid = start.find("uid://"); uid != std::string::npos)
    index_->emplace(start.substr(uid, start.find_first_of("\"\r", uid) - uid), path);
}

// Without a project file, the folder may hold anything, so it is not searched. Godot skips hidden folders, and those
// that have a .gdignore.
std::string ProjectFolder::path_of(const std::string& uid_or_class) {
  if (!index_ && has_project_file_) {
    index_.emplace();
    std::error_code unreadable;
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied, unreadable), end;
         !unreadable && entry != end; entry.increment(unreadable)) {
      note_work(1000);
      std::error_code absent;
      if (entry->path().filename().string().starts_with('.') || fs::exists(entry->path() / ".gdignore", absent)) {
        entry.disable_recursion_pending();
      } else if (!entry->is_symlink(absent) && entry->is_regular_file(absent)) {
        files.push_back(entry->path());
      }
    }
    std::ranges::sort(files);
    for (const fs::path& file : files) index_file(file);
  }
  return index_ && !uid_or_class.empty() && index_->contains(uid_or_class) ? index_->at(uid_or_class) : "";
}

}  // namespace gridreach::detail
