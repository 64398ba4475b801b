// Tiled's properties. A map stores only what differs from the classes and enums in its project.
#pragma once

#include <map>
#include <set>
#include <string>

#include "formats/editors/json_document.hpp"

namespace gridreach::detail {

class TiledTypes {
 public:
  /// Reads the nearest .tiled-project beside or above the map; or else one in a folder nearby that lists the map's.
  explicit TiledTypes(const Input& map);

  /// These two replace any property of the same name, with all its members. Both throw BadField.
  void add_defaults(Thing& thing, const std::string& class_name, const char* use) const;
  void add_properties(Properties& all, const Json& owner) const;

  /// If a project could not be read, or two define a type in different ways: that, and what to do. Else empty.
  [[nodiscard]] const std::string& why_unread() const { return why_unread_; }

 private:
  class Reader;
  void read_project(const Input& project);

  // By name and use, such as "object" or "property", since types of different uses may share a name. "" is any class.
  using Types = std::map<std::pair<std::string, std::string>, Json>;
  Types types_;
  std::set<std::string> disputed_;
  bool is_unread_ = false;
  std::string why_unread_;
};

}  // namespace gridreach::detail
