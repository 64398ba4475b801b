#include "play/motion/game_search.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include "base/min_heap.hpp"
#include "play/motion/situation_numbers.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t most_landmarks = 31;

// By spot: the fewest steps to a goal if nothing but walls were in the way. Empty if there is no goal.
std::vector<std::int32_t> steps_to_goal(const Game& game) {
  const Arena& arena = game.arena();
  if (game.rules().marks().goals.empty()) return {};
  std::vector<std::int32_t> steps(arena.size(), INT32_MAX);
  std::vector<Spot> queue;
  Groups<Spot>::Pairs links;
  for (Spot spot = 0; spot < arena.size(); ++spot) {
    if (!game.marks().goals(spot).empty()) steps[queue.emplace_back(spot)] = 0;
    for (const LinkMove& link : arena.links(spot)) links.emplace_back(arena.spot_at(link.to), spot);
  }
  const Groups<Spot> links_into(arena.size(), links);
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto reach = [&](Spot from) {
      if (from != no_spot && steps[from] == INT32_MAX) steps[queue.emplace_back(from)] = steps[queue[i]] + 1;
    };
    for (int direction = 0; direction < arena.directions(); ++direction) reach(arena.behind(queue[i], direction));
    std::ranges::for_each(links_into[queue[i]], reach);
    note_work(8);
  }
  return steps;
}

class GameSearch {
 public:
  GameSearch(Forecast& forecast, WalkZones& zones, const Quest& quest, Budget& budget)
      : forecast_(forecast),
        game_(forecast.game()),
        arena_(game_.arena()),
        zones_(zones),
        quest_(quest),
        budget_(budget),
        landmarks_(quest.landmarks.first(std::min(quest.landmarks.size(), most_landmarks))),
        additive_(additive_demands(forecast, landmarks_)),
        states_(game_, true) {
    if (quest.metric == Metric::steps) steps_to_goal_ = steps_to_goal(game_);
  }

  std::optional<MoveList> run(Situation here) {
    if (!quest_.is_wanted && game_.is_won(here)) return MoveList();
    Outcome first{here, {}};
    offer(first, {}, 0);
    while (!queue_.empty() && !found_) {
      const Ticket ticket = queue_.top();
      queue_.pop();
      if (ticket.state < 0) return line_to(finishes_[~ticket.state]);
      if (ticket.length == nodes_[ticket.state].length) expand(ticket, here);
    }
    return found_ ? std::optional(line_to(*found_)) : std::nullopt;
  }

 private:
  struct Node {
    Index previous = -1;
    Move move{};
    double length = 0;
    std::int32_t leg = 0, detours = 0;
  };

  // A place in the queue. A state with a guide is expanded twice: first by the planned moves, and then by the detours.
  struct Ticket {
    std::int32_t detours, legs_left;
    Index things_left;
    double estimate, rest;
    Index state;  // negative for a finish
    double length;
    bool is_for_detours;

    [[nodiscard]] auto order() const { return std::tuple(detours, legs_left, things_left, estimate, rest, -state); }
    bool operator>(const Ticket& other) const { return order() > other.order(); }
  };

  [[nodiscard]] bool is_guided() const { return !quest_.guide.empty(); }

  [[nodiscard]] bool is_detour(const Situation& here, const Move& move, const Leg& leg) const {
    if (leg.allows == Leg::Allows::anything || move.kind == Move::Kind::link) return false;
    if (move.kind == Move::Kind::flip)
      return !leg.allows_any_flip && (leg.ends != Leg::Ends::by_flip || move.from != leg.spot);
    const Spot to = arena_.ahead(move.from, move.which);
    return arena_.has_block(here.blocks, BlockPlace(to)) && std::ranges::count(leg.rooms, arena_.room_of(to)) == 0;
  }

  [[nodiscard]] bool is_detour(const Situation& here, const Outcome& outcome, const Leg& leg) const {
    if (leg.allows == Leg::Allows::anything || outcome.is_finish) return false;
    if (leg.allows == Leg::Allows::nothing_else) return outcome.after.held != here.held;
    return outcome.move.choice != 0 && !passes(outcome, leg.spot);
  }

  [[nodiscard]] bool passes(const Outcome& outcome, Spot spot) const {
    if (spot == no_spot || outcome.steps < 2 || outcome.move.kind != Move::Kind::step) return outcome.after.at == spot;
    Spot at = outcome.move.from;
    for (Index step = 0; step < outcome.steps && at != spot; ++step) at = arena_.ahead(at, outcome.move.which);
    return at == spot;
  }

  void expand(const Ticket& ticket, Situation& here) {
    const Node node = nodes_[ticket.state];
    expanding_ = ticket;
    const std::int32_t met = states_.unpack(ticket.state, here);
    const Leg* leg = is_guided() ? &quest_.guide[std::min<std::size_t>(node.leg, quest_.guide.size() - 1)] : nullptr;
    zones_.flood(here);
    outcomes_.clear();
    for (const Move& move : zones_.moves()) {
      if (leg == nullptr || ticket.is_for_detours || !is_detour(here, move, *leg))
        game_.play(here, move, Detail::wins, outcomes_);
    }
    if (leg != nullptr && !ticket.is_for_detours)
      std::erase_if(outcomes_, [&](const Outcome& outcome) { return is_detour(here, outcome, *leg); });
    lengths_.clear();
    for (const Outcome& outcome : outcomes_) lengths_.push_back(node.length + length_of(outcome));
    for (std::size_t i = 0; i < outcomes_.size() && !found_; ++i)
      offer(outcomes_[i], {ticket.state, outcomes_[i].move, lengths_[i], node.leg, ticket.detours}, met);
    if (leg == nullptr || leg->allows == Leg::Allows::anything || ticket.is_for_detours || !quest_.takes_detours)
      return;
    Ticket again = ticket;
    ++again.detours;
    again.is_for_detours = true;
    queue_.push(again);
  }

  [[nodiscard]] double length_of(const Outcome& outcome) const {
    const double walk = zones_.distance_to(outcome.move.from);
    switch (quest_.metric) {
      case Metric::none:
        return 1;
      case Metric::pushes:
        return outcome.pushed_in >= 0 ? 1 : 0;
      case Metric::moves:
        return walk + (outcome.is_chosen && outcome.steps > 0 ? 1 : 0);
      case Metric::steps:
        return walk + static_cast<double>(outcome.steps);
      case Metric::cost:
        break;
    }
    return walk + outcome.cost;
  }

  void offer(Outcome& outcome, Node node, std::int32_t met) {
    if (outcome.is_finish) return offer_finish(node);
    Situation& there = outcome.after;
    const Spot at = there.at;
    if (!counts_walking(quest_.metric)) there.at = zones_.flood(there);
    for (std::size_t i = 0; i < landmarks_.size(); ++i) {
      if ((met >> i & 1) == 0 && landmarks_[i]->covered(there.blocks) >= landmarks_[i]->count()) met |= 1 << i;
    }
    const auto [state, is_new] = states_.add(there, met);
    there.at = at;
    if (!is_new && (is_guided() || node.length >= nodes_[state].length)) return;
    if (is_new) budget_.spend(states_.latest_bytes());
    while (node.leg < std::ssize(quest_.guide) && is_done(quest_.guide[node.leg], outcome)) {
      if (quest_.guide[node.leg++].ends == Leg::Ends::by_flip) outcome.move.kind = Move::Kind::step;  // it counts once
    }
    is_new ? nodes_.push_back(node) : static_cast<void>(nodes_[state] = node);
    if (quest_.is_wanted && node.previous >= 0 && quest_.is_wanted(there, node.leg)) found_ = node;
    const std::optional<double> rest = quest_.is_wanted ? 0 : lower_bound(there, met);
    if (rest)
      queue_.push(is_guided() ? guided_ticket(outcome, state)
                              : Ticket{0, 0, 0, node.length + *rest, *rest, state, node.length, false});
  }

  void offer_finish(const Node& node) {
    if (quest_.is_wanted) return;
    if (is_guided()) found_ = node;
    queue_.push({0, 0, 0, node.length, 0, ~std::ssize(finishes_), node.length, false});
    budget_.hold(sizeof node);
    finishes_.push_back(node);
  }

  [[nodiscard]] bool is_done(const Leg& leg, const Outcome& outcome) const {
    const Situation& there = outcome.after;
    const auto is_met = [&](const Demand* demand) { return demand->covered(there.blocks) >= demand->count(); };
    if (leg.ends == Leg::Ends::when_demands_are_met) return std::ranges::all_of(leg.demands, is_met);
    if (leg.ends == Leg::Ends::by_flip) return outcome.move.kind == Move::Kind::flip && outcome.move.from == leg.spot;
    if (leg.ends == Leg::Ends::never) return false;
    const NodeMarks marks = game_.marks().at(leg.spot);
    const auto is_left = [&](Index pickup) { return game_.rules().has_something_left(there.held, pickup); };
    if (!marks.pickups.empty() && marks.doors.empty() && std::ranges::none_of(marks.pickups, is_left)) return true;
    return (zones_.contains(leg.spot) || passes(outcome, leg.spot)) &&
           (marks.pickups.empty() || std::ranges::all_of(leg.demands, is_met));
  }

  // Empty if the situation is lost.
  std::optional<double> lower_bound(const Situation& situation, std::int32_t met) {
    if (situation.at == no_spot) return std::nullopt;
    Index pushes = 0;
    const auto is_possible = [&](const Demand& demand) {
      const Demand::Estimate estimate = forecast_.estimate(demand, situation.blocks);
      if (std::ranges::count(additive_, &demand) > 0) pushes += estimate.pushes;
      return estimate.lacking == 0;
    };
    if (!std::ranges::all_of(forecast_.targets(), is_possible)) return std::nullopt;
    for (std::size_t i = 0; i < landmarks_.size(); ++i) {
      if ((met >> i & 1) == 0 && !is_possible(*landmarks_[i])) return std::nullopt;
    }
    const Index steps = steps_to_goal_.empty() ? 0 : steps_to_goal_[situation.at];
    if (steps == INT32_MAX) return std::nullopt;
    return quest_.metric == Metric::cost ? 0 : static_cast<double>(std::max(pushes, steps));
  }

  // A push that does not help counts as longer, the farther it is from the sites. So in a large room the search keeps
  // to the blocks that the leg is about.
  Ticket guided_ticket(const Outcome& outcome, Index state) {
    const Situation& situation = outcome.after;
    Node& node = nodes_[state];
    Index away = 40;
    const double greed = quest_.metric == Metric::pushes ? 1 : 4;
    Ticket ticket{node.detours, -node.leg, -situation.held.count_collected(), 0, 0, state, node.length, false};
    for (const Demand* demand : quest_.guide[std::min<std::size_t>(node.leg, quest_.guide.size() - 1)].demands) {
      const Demand::Estimate estimate = forecast_.estimate(*demand, situation.blocks);
      if (estimate.lacking > 0) ticket.detours = node.detours + 1;
      ticket.rest += static_cast<double>(estimate.pushes);
      if (outcome.pushed_in >= 0)
        away = demand->distance_from(arena_.ahead(outcome.move.from, outcome.move.which), away);
    }
    if (quest_.metric == Metric::none && outcome.pushed_in >= 0 && ticket.rest > 0 && ticket.rest >= expanding_.rest &&
        ticket.legs_left == expanding_.legs_left)
      ticket.length = node.length += static_cast<double>(away);
    ticket.estimate = node.length + greed * ticket.rest;
    return ticket;
  }

  [[nodiscard]] MoveList line_to(Node node) const {
    MoveList line;
    for (; node.previous >= 0; node = nodes_[node.previous]) line.push_back(node.move);
    return {line.rbegin(), line.rend()};
  }

  Forecast& forecast_;
  const Game& game_;
  const Arena& arena_;
  WalkZones& zones_;
  const Quest& quest_;
  Budget& budget_;
  std::span<const Demand* const> landmarks_;
  std::vector<const Demand*> additive_;
  std::vector<std::int32_t> steps_to_goal_;
  SituationNumbers states_;  // each is tagged with the set of landmarks that have been met
  std::deque<Node> nodes_;
  std::vector<Node> finishes_;
  std::optional<Node> found_;
  MinHeap<Ticket> queue_;
  Ticket expanding_{};
  std::vector<Outcome> outcomes_;
  std::vector<double> lengths_;
};

}  // namespace

std::optional<MoveList> search_game(Forecast& forecast, WalkZones& zones, const Situation& from, const Quest& quest,
                                    Budget& budget) {
  return GameSearch(forecast, zones, quest, budget).run(from);
}

std::vector<const Demand*> additive_demands(const Forecast& forecast, std::span<const Demand* const> landmarks) {
  std::vector<const Demand*> demands;
  std::set<Index> rooms;
  const auto add = [&](const Demand* demand) {
    if (std::ranges::any_of(demand->rooms(), [&](Index room) { return rooms.contains(room); })) return;
    rooms.insert(demand->rooms().begin(), demand->rooms().end());
    demands.push_back(demand);
  };
  for (const Demand& demand : forecast.targets()) add(&demand);
  std::ranges::for_each(landmarks, add);
  return demands;
}

}  // namespace gridreach::detail
