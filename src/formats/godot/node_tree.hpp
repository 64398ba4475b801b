// The nodes of a scene as Godot would create them: with its base scene, its instances, and their overrides.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/godot/project.hpp"

namespace gridreach::detail {

struct GodotNode {
  std::string name{}, type{};
  std::vector<std::string> scenes{};  ///< the file stems of the scenes whose root it is, the most derived first
  std::vector<std::string> groups{};
  std::map<std::string, const Variant*, std::less<>> properties{};  ///< owned by the project's files
  std::vector<std::string> signalled{};  ///< the paths, from this node, of the nodes that its signals are connected to
  std::vector<GodotNode> children{};

  /// A variant of no kind if it has no such property.
  [[nodiscard]] const Variant& operator[](std::string_view property) const;
};

class NodeTrees {
 public:
  /// The project must outlive this, and the trees.
  explicit NodeTrees(GodotProject& project) : project_(project) {}

  /// Both throw InputError, for example for a scene that contains itself. `path` is empty for a scene that is no file.
  GodotNode of_file(const ResourceFile& file, const std::string& path);
  GodotNode of_instance(const Variant& scene);

 private:
  GodotNode* node_for(const ResourceFile& file, const GodotSection& section, GodotNode& root);
  GodotNode new_node(const GodotSection& section);

  GodotProject& project_;
  std::vector<std::string> open_scenes_;
  Index nodes_ = 0;
};

}  // namespace gridreach::detail
