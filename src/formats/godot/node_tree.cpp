#include "formats/godot/node_tree.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>

#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

constexpr Index most_godot_nodes = 1'000'000;
constexpr std::size_t most_node_depth = 100, most_scene_depth = 30;

// A scene lists a parent just before its children, so the search goes from the last.
GodotNode* child_named(GodotNode& parent, std::string_view name) {
  const auto found = std::find_if(parent.children.rbegin(), parent.children.rend(),
                                  [&](const GodotNode& one) { return one.name == name; });
  note_work(found - parent.children.rbegin());
  return found == parent.children.rend() ? nullptr : &*found;
}

std::vector<std::string_view> steps_of(std::string_view path) {
  std::vector<std::string_view> steps;
  for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1)
    steps.push_back(path.substr(start, (end = std::min(path.find('/', start), path.size())) - start));
  std::erase(steps, ".");
  return steps;
}

GodotNode* descendant(GodotNode& root, std::string_view path) {
  GodotNode* node = &root;
  for (const std::string_view name : steps_of(path)) node = node == nullptr ? nullptr : child_named(*node, name);
  return node;
}

void add_connection(const GodotSection& section, GodotNode& root) {
  const std::string &from = value_in(section.heading, "from").text, &to = value_in(section.heading, "to").text;
  GodotNode* sender = descendant(root, from);
  const std::vector<std::string_view> up = steps_of(from), down = steps_of(to);
  // A signal to the node itself or to one above it only calls that one's script.
  if (sender == nullptr || std::ranges::mismatch(down, up).in1 == down.end()) return;
  std::string path;
  for (std::size_t i = 0; i < up.size(); ++i) path += "../";
  sender->signalled.push_back(path + to);
}

}  // namespace

const Variant& GodotNode::operator[](std::string_view property) const {
  const auto found = properties.find(property);
  return found == properties.end() ? value_in({}, property) : *found->second;
}

GodotNode NodeTrees::of_instance(const Variant& scene) {
  const std::string extension = lower_case(std::filesystem::path(scene.text).extension().string());
  const bool is_a_model = extension == ".glb" || extension == ".gltf" || extension == ".blend" || extension == ".dae" ||
                          extension == ".fbx";
  if (is_a_model) return {.type = "Node3D"};
  if (scene.kind != Variant::Kind::file)
    project_.scene().fail("it has an instance of a scene that is not a file; save that scene as a .tscn");
  const ResourceFile& file = project_.read(scene);
  const std::string path = project_.path_of(scene);
  GodotNode root = of_file(file, path);
  root.scenes.insert(root.scenes.begin(), std::filesystem::path(path).stem().string());
  return root;
}

GodotNode NodeTrees::new_node(const GodotSection& section) {
  const Variant& instance = value_in(section.heading, "instance");
  const std::string& later = value_in(section.heading, "instance_placeholder").text;
  if (!later.empty())
    return of_instance({.kind = Variant::Kind::file, .text = later, .uid = later.starts_with("uid://") ? later : ""});
  return instance.kind == Variant::Kind::nothing ? GodotNode{.type = section.type()} : of_instance(instance);
}

// A section with no type and no instance changes a node that a base scene or an instance has. Godot skips it if that
// node is gone, and puts a new node whose parent is gone under the root.
GodotNode* NodeTrees::node_for(const ResourceFile& file, const GodotSection& section, GodotNode& root) {
  const Variants& heading = section.heading;
  const std::string& path = value_in(heading, "parent").text;
  if (steps_of(path).size() > most_node_depth)
    file.fail(section, cat("its nodes are nested more than ", most_node_depth, " deep"));
  GodotNode* parent = descendant(root, path);
  if (!heading.contains("type") && !heading.contains("instance") && !heading.contains("instance_placeholder"))
    return parent == nullptr ? nullptr : child_named(*parent, value_in(heading, "name").text);
  GodotNode made = new_node(section);
  return &(parent == nullptr ? root : *parent).children.emplace_back(std::move(made));
}

GodotNode NodeTrees::of_file(const ResourceFile& file, const std::string& path) {
  const GodotSection& top = file.sections.front();
  if (!file.is_scene()) file.fail(top, "this is a resource of Godot, and not a scene; name the level's .tscn");
  if (const auto again = std::ranges::find(open_scenes_, path); again != open_scenes_.end())
    project_.scene().fail(cat("its scenes make a cycle: ", list(std::span(again, open_scenes_.end()), 8, " has "),
                              " has ", path, "; remove one of these instances"));
  if (open_scenes_.size() > most_scene_depth)
    project_.scene().fail(cat("its scenes are nested more than ", most_scene_depth, " deep"));
  open_scenes_.push_back(path);
  std::optional<GodotNode> root;
  for (const GodotSection& section : file.sections) {
    if (section.tag == "connection" && root) add_connection(section, *root);
    note_work(16);
    nodes_ += 1 + std::ssize(section.properties) / 16;
    if (nodes_ > most_godot_nodes)
      project_.scene().fail(cat("with its instances it has more than ", most_godot_nodes, " nodes and resources"));
    if (section.tag != "node") continue;
    if (root.has_value() != section.heading.contains("parent"))
      file.fail(section, root ? "this node has no parent, and the scene already has a root"
                              : "the first node has a parent, so the scene has no root");
    GodotNode* node = root ? node_for(file, section, *root) : &root.emplace(new_node(section));
    if (node == nullptr) continue;
    node->name = value_in(section.heading, "name").text;
    for (const Variant& group : value_in(section.heading, "groups").items) node->groups.push_back(group.text);
    for (const auto& [name, value] : section.properties) node->properties[name] = &value;
  }
  if (!root) file.fail(top, "this scene has no node");
  open_scenes_.pop_back();
  return std::move(*root);
}

}  // namespace gridreach::detail
