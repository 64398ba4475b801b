#include "play/check/single_key_graph.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/union_find.hpp"

namespace gridreach::detail {
namespace {

using KeyVertex = SingleKeyGraph::KeyVertex;

// If a build step returns false, the level cannot be represented as a SingleKeyGraph.
class SingleKeyGraphBuilder {
 public:
  SingleKeyGraphBuilder(const LevelGraph& level, const PlayState& from)
      : level_(level), rules_(level.rules()), from_(from), shut_door_(level.size(), no_door) {}

  std::optional<SingleKeyGraph> build() && {
    constexpr Index most_vertices = 4000;  // the recursion depth can equal the number of vertices
    if (!find_shut_doors()) return std::nullopt;
    places_ = level_.flood({from_.place}, [&](Place place) { return is_in_play(place); });
    if (has_door_on_final_goal()) return std::nullopt;
    merge_places_into_vertices();
    if (graph_.size() > most_vertices || !each_door_is_one_vertex() || !weigh_keys()) return std::nullopt;
    add_targets();
    add_edges();
    return std::move(graph_);
  }

 private:
  static constexpr Index no_door = -1, never_opens = -2;

  // Records the shut door on each place, and the key name that the doors accept. Returns false if a place has two.
  bool find_shut_doors() {
    for (Place place = 0; place < level_.size(); ++place) {
      for (const Index door : level_.doors(place)) {
        if (rules_.is_open(from_.held, door)) continue;
        if (shut_door_[place] != no_door) return false;
        const std::optional<Opener> opener = rules_.locks()[door].only_opener();
        shut_door_[place] = opener ? door : never_opens;
        if (opener) graph_.name = opener->name;
      }
    }
    return true;
  }

  // A goal that ends the game connects nothing, so it is not a vertex. Each place that leads to it is a target instead.
  [[nodiscard]] bool is_in_play(Place place) const {
    return shut_door_[place] != never_opens && !level_.ends_play(place);
  }

  [[nodiscard]] bool has_door_on_final_goal() const {
    const auto is_such = [&](Place place) { return level_.ends_play(place) && shut_door_[place] >= 0; };
    return std::ranges::any_of(places_, [&](Place place) { return std::ranges::any_of(level_.next(place), is_such); });
  }

  // Adjacent places are merged if neither has a shut door, or both have the same one.
  void merge_places_into_vertices() {
    std::vector<Place> parent(level_.size());
    std::iota(parent.begin(), parent.end(), 0);
    for (const Place place : places_) {
      for (const Place next : level_.next(place)) {
        if (is_in_play(next) && shut_door_[place] == shut_door_[next]) unite(parent.data(), place, next);
      }
    }
    constexpr KeyVertex unnumbered = UINT32_MAX;
    vertex_of_.assign(level_.size(), unnumbered);
    for (const Place place : places_) {
      KeyVertex& of_root = vertex_of_[find_root(parent.data(), place)];
      if (of_root == unnumbered) {
        of_root = static_cast<KeyVertex>(graph_.size());
        graph_.door.push_back(shut_door_[place]);
        graph_.weight.push_back(shut_door_[place] >= 0 ? -1 : 0);
      }
      vertex_of_[place] = of_root;
    }
  }

  [[nodiscard]] bool each_door_is_one_vertex() const {
    std::vector<bool> met(rules_.locks().size());
    for (const Index door : graph_.door) {
      if (door < 0) continue;
      if (met[door]) return false;
      met[door] = true;
    }
    return true;
  }

  // Adds each key to the weight of its vertex. Returns false if a key can be picked up from two vertices.
  bool weigh_keys() {
    graph_.weight[0] += from_.held.count(graph_.name);
    std::map<Index, KeyVertex> vertex_of_key;
    for (const Place place : places_) {
      for (const Index pickup : level_.pickups(place)) {
        if (rules_.marks().pickups[pickup].name != graph_.name || !rules_.is_new(from_.held, pickup)) continue;
        const auto [entry, added] = vertex_of_key.try_emplace(pickup, vertex_of_[place]);
        if (entry->second != vertex_of_[place]) return false;
        if (added) ++graph_.weight[entry->second];
      }
    }
    return true;
  }

  // Adds one target for the goals, and one for each thing that is not yet collected.
  void add_targets() {
    const auto is_open_final_goal = [&](Place place) {
      return level_.ends_play(place) && shut_door_[place] == no_door;
    };
    std::vector<KeyVertex> of_goals;
    std::vector<std::vector<KeyVertex>> of_thing(rules_.things());
    for (const Place place : places_) {
      if (level_.has_goal(place) || std::ranges::any_of(level_.next(place), is_open_final_goal)) {
        of_goals.push_back(vertex_of_[place]);
      }
      for (const Index pickup : level_.pickups(place)) {
        if (const Index thing = rules_.thing_of(pickup); thing >= 0) of_thing[thing].push_back(vertex_of_[place]);
      }
    }
    if (!rules_.marks().goals.empty()) graph_.targets.push_back(std::move(of_goals));
    for (Index thing = 0; thing < rules_.things(); ++thing) {
      if (!from_.held.has_collected(thing)) graph_.targets.push_back(std::move(of_thing[thing]));
    }
  }

  void add_edges() {
    Groups<KeyVertex>::Pairs edges;
    for (const Place place : places_) {
      for (const Place next : level_.next(place)) {
        if (is_in_play(next) && vertex_of_[place] != vertex_of_[next])
          edges.emplace_back(vertex_of_[place], vertex_of_[next]);
      }
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    graph_.neighbours = {graph_.size(), edges};
  }

  const LevelGraph& level_;
  const Rules& rules_;
  const PlayState& from_;
  std::vector<Index> shut_door_;      // by place: the map's door, no_door or never_opens
  std::vector<Place> places_;         // those reachable with enough keys, the player's own first
  std::vector<KeyVertex> vertex_of_;  // by place
  SingleKeyGraph graph_;
};

}  // namespace

std::optional<SingleKeyGraph> SingleKeyGraph::of(const LevelGraph& level, const PlayState& from) {
  return SingleKeyGraphBuilder(level, from).build();
}

SingleKeyGraph::VertexSet SingleKeyGraph::at_start() const {
  VertexSet held(size());
  held[0] = 1;
  return held;
}

Index SingleKeyGraph::open(KeyVertex vertex, VertexSet& held) const {
  Index change = weight[vertex];
  held[vertex] = 1;
  for (const KeyVertex room : neighbours[vertex]) {
    if (!is_door(room) && std::exchange(held[room], 1) == 0) change += weight[room];
  }
  return change;
}

std::vector<KeyVertex> SingleKeyGraph::frontier(const VertexSet& held) const {
  std::vector<KeyVertex> doors;
  const auto is_held = [&](KeyVertex vertex) { return held[vertex] != 0; };
  for (KeyVertex vertex = 0; vertex < size(); ++vertex) {
    if (!is_held(vertex) && std::ranges::any_of(neighbours[vertex], is_held)) doors.push_back(vertex);
  }
  return doors;
}

Plan SingleKeyGraph::to_plan(const std::vector<KeyVertex>& doors) const {
  Plan plan;
  for (const KeyVertex vertex : doors) plan.push_back({-1, {{door[vertex], name}}});
  return plan;
}

}  // namespace gridreach::detail
