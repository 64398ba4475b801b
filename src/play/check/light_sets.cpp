#include "play/check/light_sets.hpp"

#include <algorithm>
#include <numeric>

namespace gridreach::detail {
namespace {

Weights plus(Weights one, const Weights& other) {
  std::ranges::transform(one, other, one.begin(), std::plus());
  return one;
}

Weights minus(Weights one, const Weights& other) {
  std::ranges::transform(one, other, one.begin(), std::minus());
  return one;
}

bool is_within(const Weights& weights, const Weights& limit) {
  return std::ranges::equal(weights, limit, std::less_equal());
}

bool any_within(const std::vector<Weights>& front, const Weights& limit) {
  return std::ranges::any_of(front, [&](const Weights& weights) { return is_within(weights, limit); });
}

void add_to_pareto_front(std::vector<Weights>& front, const Weights& weights) {
  if (any_within(front, weights)) return;
  std::erase_if(front, [&](const Weights& other) { return is_within(weights, other); });
  front.push_back(weights);
}

}  // namespace

LightSets::LightSets(const RoomGraph& graph, Budget& budget)
    : graph_(graph), budget_(budget), status_(graph.size(), Status::undecided), visit_(graph.size()) {}

std::optional<std::vector<bool>> LightSets::find(std::span<const Index> avoided, Weights limit) {
  constexpr Index most_vertices = 4100;  // the recursion depth can equal the number of vertices
  undo(0);
  for (const Index vertex : avoided) leave_out(vertex);
  if (status_[0] == Status::out) return std::nullopt;
  limit = minus(limit, take_in(0));
  if (!is_within({}, limit)) {
    if (graph_.size() > most_vertices) throw OutOfBudget();
    Vertices all(graph_.size());
    std::iota(all.begin(), all.end(), 0);
    if (!any_within(front_of(all), limit)) return std::nullopt;
    decide_within(all, limit);
  }
  std::vector<bool> set(graph_.size());
  for (const Index vertex : trail_) set[vertex] = status_[vertex] == Status::in;
  return set;
}

void LightSets::undo(std::size_t length) {
  for (; trail_.size() > length; trail_.pop_back()) status_[trail_.back()] = Status::undecided;
}

// Excludes the vertex. If it is a room, this also excludes its predecessors, by the same rule.
void LightSets::leave_out(Index vertex) {
  const auto decide = [&](Index one) {
    if (status_[one] == Status::undecided) status_[trail_.emplace_back(one)] = Status::out;
  };
  std::size_t done = trail_.size();
  for (decide(vertex); done < trail_.size(); ++done) {
    if (!graph_.is_door[trail_[done]]) std::ranges::for_each(graph_.previous[trail_[done]], decide);
  }
}

// Includes the vertex and the rooms that it leads to. Returns their total weight.
Weights LightSets::take_in(Index vertex) {
  Weights total{};
  std::size_t done = trail_.size();
  for (status_[trail_.emplace_back(vertex)] = Status::in; done < trail_.size(); ++done) {
    total = plus(total, graph_.weight[trail_[done]]);
    for (const Index next : graph_.next[trail_[done]]) {
      if (!graph_.is_door[next] && status_[next] == Status::undecided) status_[trail_.emplace_back(next)] = Status::in;
    }
  }
  return total;
}

// Returns the weight that this adds to the set.
Weights LightSets::decide_door(Index door, Choice choice) {
  if (choice == Choice::open) return take_in(door);
  // If the door's only new room were included by another path, adding the door would not increase the weight. The
  // `open` choice covers that case, so the room can be excluded here.
  const auto is_new_room = [&](Index next) { return !graph_.is_door[next] && status_[next] == Status::undecided; };
  const std::span<const Index> next = graph_.next[door];
  const bool has_one_room = std::ranges::count_if(next, is_new_room) == 1;
  leave_out(has_one_room && is_within(graph_.weight[door], {}) ? *std::ranges::find_if(next, is_new_room) : door);
  return {};
}

bool LightSets::on_frontier(Index vertex) const {
  return std::ranges::any_of(graph_.previous[vertex], [&](Index before) { return status_[before] == Status::in; });
}

// Splits the undecided vertices into connected components (parts), and returns those that touch the frontier. Each part
// begins with a frontier door.
std::vector<LightSets::Vertices> LightSets::split_into_parts(const Vertices& vertices) {
  note_work(std::ssize(vertices));
  std::vector<Vertices> parts;
  const Index round = ++rounds_;
  for (const Index seed : vertices) {
    if (status_[seed] != Status::undecided || visit_[seed] == round || !on_frontier(seed)) continue;
    Vertices& part = parts.emplace_back(1, seed);
    visit_[seed] = round;
    const auto add = [&](Index other) {
      if (status_[other] == Status::undecided && std::exchange(visit_[other], round) != round) part.push_back(other);
    };
    for (std::size_t i = 0; i < part.size(); ++i) {
      std::ranges::for_each(graph_.next[part[i]], add);
      std::ranges::for_each(graph_.previous[part[i]], add);
    }
  }
  return parts;
}

// The memoisation key for a part's Pareto front. It has two bits per vertex: is it in the part, and is it on the
// frontier?
std::string LightSets::key_of(const Vertices& part) const {
  std::string key((graph_.size() + 3) / 4, 0);
  for (const Index vertex : part)
    key[vertex / 4] |= static_cast<char>((on_frontier(vertex) ? 3 : 1) << (vertex % 4 * 2));
  return key;
}

LightSets::ParetoFront LightSets::sums(const ParetoFront& one, const ParetoFront& other) const {
  ParetoFront all;
  for (const Weights& first : one) {
    note_work(std::ssize(other) * (1 + std::ssize(all)));
    for (const Weights& second : other) {
      Weights sum = plus(first, second);
      std::ranges::transform(sum, graph_.low_enough, sum.begin(), std::ranges::max);
      add_to_pareto_front(all, sum);
    }
  }
  return all;
}

// The Pareto front of the weights that these vertices can add to the set. This function and the next two restore the
// status of the vertices before they return.
LightSets::ParetoFront LightSets::front_of(const Vertices& vertices) {
  ParetoFront total(1);
  for (const Vertices& part : split_into_parts(vertices)) total = sums(total, front_of_part(part));
  return total;
}

const LightSets::ParetoFront& LightSets::front_of_part(const Vertices& part) {
  std::string key = key_of(part);
  if (const auto known = memo_.find(key); known != memo_.end()) return known->second;
  budget_.spend(key.size());
  ParetoFront front = front_if(part, Choice::leave_shut);
  for (const Weights& weights : front_if(part, Choice::open)) add_to_pareto_front(front, weights);
  return memo_[std::move(key)] = std::move(front);
}

// The choice is for the part's first door.
LightSets::ParetoFront LightSets::front_if(const Vertices& part, Choice choice) {
  const std::size_t length = trail_.size();
  const Weights of_door = decide_door(part[0], choice);
  ParetoFront front = sums({of_door}, front_of(part));
  undo(length);
  return front;
}

// Includes or excludes these vertices so that they add at most `limit`. That must be possible.
void LightSets::decide_within(const Vertices& vertices, Weights limit) {
  const std::vector<Vertices> parts = split_into_parts(vertices);
  std::vector<ParetoFront> of_later(parts.size() + 1, ParetoFront(1));
  for (std::size_t i = parts.size(); i-- > 1;) of_later[i] = sums(front_of_part(parts[i]), of_later[i + 1]);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto leaves_enough = [&](const Weights& weights) {
      return any_within(of_later[i + 1], minus(limit, weights));
    };
    const Weights share = *std::ranges::find_if(front_of_part(parts[i]), leaves_enough);
    limit = minus(limit, share);
    const Choice choice = any_within(front_if(parts[i], Choice::leave_shut), share) ? Choice::leave_shut : Choice::open;
    decide_within(parts[i], minus(share, decide_door(parts[i][0], choice)));
  }
}

}  // namespace gridreach::detail
