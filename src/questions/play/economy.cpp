#include "questions/play/economy.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "kernels/union_find.hpp"

namespace gridreach::detail {
namespace {

constexpr Index no_door = -1, never_opens = -2;
constexpr Index most_vertices = 4000;  // the searches recurse, once for each at worst

// By place: the one shut door on it, or one of the two marks. Sets the spent name, or gives nothing.
std::optional<std::vector<Index>> shut_doors(const Level& level, const Holdings& held, Index& name) {
  const Rules& rules = level.rules();
  std::vector<Index> shut(level.size(), no_door);
  for (Place place = 0; place < level.size(); ++place) {
    for (const Index door : level.doors(place)) {
      if (rules.is_open(held, door)) continue;
      const std::span<const Index> names = rules.names_of(door);
      if (shut[place] != no_door || names.size() > 1) return std::nullopt;
      shut[place] = names.empty() ? never_opens : door;
      if (names.empty()) continue;
      if (!rules.ring().spent(names[0]) || (name >= 0 && name != names[0])) return std::nullopt;
      name = names[0];
    }
  }
  return name >= 0 ? std::optional(shut) : std::nullopt;
}

}  // namespace

std::optional<Economy> Economy::of(const Level& level, const Settled& from) {
  Economy economy;
  const Holdings& held = from.state.held;
  const auto shut = level.is_two_way() ? shut_doors(level, held, economy.name) : std::nullopt;
  if (!shut) return std::nullopt;
  // Play stops at a goal that ends it, so such a goal joins nothing: it is a target of each place that leads to it.
  const auto admits = [&](Place place) { return (*shut)[place] != never_opens && !level.ends_play(place); };
  const std::vector<Place> places =
      flood(level.size(), {from.state.place}, [&](Place place) { return level.next(place); }, admits);
  std::vector<Place> root(level.size());
  std::iota(root.begin(), root.end(), 0);
  for (const Place place : places) {
    for (const Place next : level.next(place)) {
      if (level.ends_play(next) && (*shut)[next] >= 0) return std::nullopt;
      if (admits(next) && (*shut)[place] == (*shut)[next]) unite(root.data(), place, next);
    }
  }
  std::vector<Index> vertex_of_root(level.size(), -1);
  const auto vertex = [&](Place place) { return static_cast<Vertex>(vertex_of_root[find_root(root.data(), place)]); };
  std::map<Index, Vertex> vertex_of_door, vertex_of_key;
  std::map<Index, std::vector<Vertex>> wanted;  // by pickup, and the goals at -1
  const Rules& rules = level.rules();
  for (Index i = 0; i < std::ssize(rules.pickups()); ++i) {
    if (rules.pickups()[i].wanted_bit >= 0 && rules.is_new(held, i)) wanted[i];
  }
  if (!rules.goals().empty()) wanted[-1];
  for (const Place place : places) {
    const Index door = (*shut)[place];
    if (Index& number = vertex_of_root[find_root(root.data(), place)]; number < 0) {
      number = economy.size();
      economy.door.push_back(door);
      economy.weight.push_back(door >= 0 ? -1 : 0);
    }
    const Vertex here = vertex(place);
    if (door >= 0 && vertex_of_door.try_emplace(door, here).first->second != here) return std::nullopt;
    for (const Index pickup : level.pickups(place)) {
      if (!rules.is_new(held, pickup)) continue;
      if (wanted.contains(pickup)) wanted[pickup].push_back(here);
      if (rules.pickups()[pickup].name != economy.name) continue;
      const auto [entry, added] = vertex_of_key.try_emplace(pickup, here);
      if (entry->second != here) return std::nullopt;
      economy.weight[here] += added ? 1 : 0;
    }
    const auto final_goal = [&](Place next) { return level.ends_play(next) && (*shut)[next] == no_door; };
    if (level.is_goal(place) || std::ranges::any_of(level.next(place), final_goal)) wanted[-1].push_back(here);
  }
  if (economy.size() > most_vertices) return std::nullopt;
  economy.weight[0] += held[economy.name];
  for (auto& entry : wanted) economy.targets.push_back(std::move(entry.second));

  Groups<Vertex>::Pairs edges;
  for (const Place place : places) {
    for (const Place next : level.next(place)) {
      if (admits(next) && vertex(place) != vertex(next)) edges.emplace_back(vertex(place), vertex(next));
    }
  }
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  economy.beside = {economy.size(), edges};
  return economy;
}

Economy::Holding Economy::at_start() const {
  Holding holding(size());
  holding[0] = 1;
  return holding;
}

Index Economy::open(Vertex vertex, Holding& holding) const {
  Index change = weight[vertex];
  holding[vertex] = 1;
  for (const Vertex room : beside[vertex]) {
    if (!is_door(room) && std::exchange(holding[room], 1) == 0) change += weight[room];
  }
  return change;
}

std::vector<Economy::Vertex> Economy::frontier(const Holding& holding) const {
  std::vector<Vertex> doors;
  const auto held = [&](Vertex vertex) { return holding[vertex] != 0; };
  for (Vertex vertex = 0; vertex < size(); ++vertex) {
    if (!held(vertex) && std::ranges::any_of(beside[vertex], held)) doors.push_back(vertex);
  }
  return doors;
}

Plan Economy::to_plan(const std::vector<Vertex>& doors) const {
  Plan plan;
  for (const Vertex vertex : doors) plan.push_back({-1, {{door[vertex], name}}});
  return plan;
}

}  // namespace gridreach::detail
