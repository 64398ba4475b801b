#include "questions/play/level.hpp"

#include <algorithm>

namespace gridreach::detail {
namespace {

std::vector<Pos> cells_that_matter(const Map& map, const Rules& rules) {
  std::vector<Pos> cells = rules.goals();
  cells.push_back(rules.start());
  for (const Rules::Pickup& pickup : rules.pickups()) {
    for_each_pickup_cell(pickup, [&](Pos at) {
      if (map.contains(at)) cells.push_back(at);
    });
  }
  for (const Link& link : map.links()) {
    if (link.one_way) cells.insert(cells.end(), {link.from, link.to});
  }
  return cells;
}

}  // namespace

Board::Board(const Map& map, const Rules& rules, int connectivity, int threads)
    : graph_(map, connectivity, threads, cells_that_matter(map, rules)), place_of_(graph_.size(), -1) {
  const Node first_single = graph_.size() - std::ssize(single_cells());
  for (Node node = 1; node < graph_.size(); ++node) {
    if (node >= first_single || !graph_.next(node).empty()) place_of_[node] = 0;
    for (const Node next : graph_.next(node)) place_of_[next] = 0;
  }
  for (Place& place : place_of_) place = place < 0 ? -1 : layout_.size++;
  first_cell_ = place_of_[first_single];
  layout_.start = place_at(rules.start());
  for (Node node = 1; node < graph_.size(); ++node) {
    for (const Node next : graph_.next(node)) layout_.arcs.emplace_back(place_of_[node], place_of_[next]);
  }
  const auto put = [&](Groups<>::Pairs& pairs, Pos at, Index mark) {
    if (const Place place = place_at(at); place >= 0) pairs.emplace_back(place, mark);
  };
  for (Index i = 0; i < std::ssize(rules.pickups()); ++i) {
    for_each_pickup_cell(rules.pickups()[i], [&](Pos at) { put(layout_.pickups, at, i); });
  }
  for (Index i = 0; i < std::ssize(map.doors()); ++i) {
    for (const Pos at : map.doors()[i].cells) put(layout_.doors, at, i);
  }
  for (const Pos at : rules.goals()) {
    if (place_at(at) >= 0) layout_.goals.push_back(place_at(at));
  }
}

Level::Level(const Layout& layout, const Rules& rules)
    : rules_(rules),
      size_(layout.size),
      start_(layout.start),
      pickups_(size_, layout.pickups),
      doors_(size_, layout.doors),
      goal_(size_) {
  for (const Place place : layout.goals) goal_[place] = 1;
  Groups<>::Pairs arcs = layout.arcs;
  std::erase_if(arcs, [&](const auto& arc) { return ends_play(arc.first); });
  next_ = {size_, arcs};
  for (auto& [from, to] : arcs) std::swap(from, to);
  previous_ = {size_, arcs};

  const auto may_open = [&](Place place) {
    return std::ranges::none_of(doors(place), [&](Index door) { return rules.names_of(door).empty(); });
  };
  for (const Place from : flood(size_, {start_}, [&](Place place) { return next(place); }, may_open)) {
    for (const Place to : next(from)) {
      if (!may_open(to) || is_two_way(from, to)) continue;
      if (loop_.empty()) find_loops();
      two_way_ = two_way_ && is_two_way(from, to);
    }
  }
}

// Kosaraju's algorithm.
void Level::find_loops() {
  std::vector<Place> finished;
  std::vector<std::size_t> tried(size_);
  std::vector<bool> seen(size_);
  for (Place root = 0; root < size_; ++root) {
    if (seen[root] || !doors(root).empty()) continue;
    seen[root] = true;
    for (std::vector<Place> stack{root}; !stack.empty();) {
      const Place place = stack.back();
      if (tried[place] == next(place).size()) {
        finished.push_back(place);
        stack.pop_back();
      } else if (const Place to = next(place)[tried[place]++]; !seen[to] && doors(to).empty()) {
        seen[to] = true;
        stack.push_back(to);
      }
    }
  }
  loop_.assign(size_, -1);
  for (auto root = finished.rbegin(); root != finished.rend(); ++root) {
    for (std::vector<Place> stack{*root}; !stack.empty();) {
      const Place place = stack.back();
      stack.pop_back();
      if (loop_[place] >= 0 || !doors(place).empty()) continue;
      loop_[place] = *root;
      stack.insert(stack.end(), previous(place).begin(), previous(place).end());
    }
  }
}

bool Level::is_two_way(Place from, Place to) const {
  if (ends_play(to) || (!loop_.empty() && loop_[from] >= 0 && loop_[from] == loop_[to])) return true;
  // A region may have very many neighbours, so look in the shorter list.
  if (next(to).size() < previous(from).size()) return std::ranges::count(next(to), from) > 0;
  return std::ranges::count(previous(from), to) > 0;
}

State Level::start() const {
  State state{rules_.at_start()};
  enter(state, start_);
  return state;
}

bool Level::is_won(const State& state) const {
  return (rules_.goals().empty() || is_goal(state.place)) && rules_.all_collected(state.held);
}

bool Level::has_new(const Holdings& held, Place place) const {
  return std::ranges::any_of(pickups(place), [&](Index pickup) { return rules_.is_new(held, pickup); });
}

void Level::enter(State& state, Place place, const Spends& spends) const {
  rules_.spend(state.held, spends);
  state.place = place;
  for (const Index pickup : pickups(place)) rules_.take(state.held, pickup);
}

std::vector<Place> Level::zone(const State& state) const {
  std::vector<Place> ahead = flood(
      size_, {state.place}, [&](Place place) { return next(place); },
      [&](Place place) { return !ends_play(place) && is_open(state.held, place); });
  if (two_way_) return ahead;
  std::vector<bool> is_ahead(size_);
  for (const Place place : ahead) is_ahead[place] = true;
  return flood(
      size_, {state.place}, [&](Place place) { return previous(place); }, [&](Place place) { return is_ahead[place]; });
}

}  // namespace gridreach::detail
