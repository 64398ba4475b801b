// Tiled's custom properties. A map stores only the values that differ from the defaults in its project.
#pragma once

#include <map>
#include <set>
#include <string>

#include "formats/editors/json_document.hpp"

namespace gridreach::detail {

class TiledTypes {
 public:
  /// Reads the nearest .tiled-project in the map's folder or a parent folder. If there is none, reads a project in a
  /// nearby folder that lists the map's folder.
  explicit TiledTypes(const Input& map);

  /// These two replace any property of the same name, including all its members. Both throw BadField.
  void add_defaults(Thing& thing, const std::string& class_name, const char* use) const;
  void add_properties(Properties& all, const Json& owner) const;

  /// If a project could not be read, or two projects define a type differently: the problem and how to fix it.
  /// Otherwise empty.
  [[nodiscard]] const std::string& why_unread() const { return why_unread_; }

 private:
  class Reader;
  void read_project(const Input& project);

  // The key is a type's name and its use, such as "object" or "property", because types with different uses may share a
  // name. The use "" matches any class.
  using Types = std::map<std::pair<std::string, std::string>, Json>;
  Types types_;
  std::set<std::string> conflicting_types_;
  bool is_unread_ = false;
  std::string why_unread_;
};

}  // namespace gridreach::detail
