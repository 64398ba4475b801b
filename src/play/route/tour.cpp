// A* over states of play, which go from waypoint to waypoint.
// In a monotone level with no special link, a state is kept only where something changes; between two, the player
// passes any waypoints that hold nothing new and no shut door. But one is kept at every waypoint in any other level,
// where waypoints crowd, and for an inventory that has many states, whose walks then share their work. Only a change
// counts against the budget. By steps with diagonals, a second search picks the least length among the walks of fewest
// steps. It has many more ties to try, so if the budget runs out in it, the first walk stands.
#include "play/route/tour.hpp"

#include "base/min_heap.hpp"
#include "play/route/tour_bound.hpp"
#include "play/state_numbers.hpp"

namespace gridreach::detail {
namespace {

class TourSearch {
 public:
  TourSearch(const PlayMoves& moves, const Rules& rules, PathRules terms, Budget& budget)
      : rules_(rules),
        most_breaks_(terms.most_breaks),
        budget_(budget),
        points_(moves, rules, terms, budget),
        marks_(points_.marks()),
        bound_(moves, rules, terms.sum, points_, budget),
        stops_everywhere_(!rules.is_monotone() || !moves.special_links.empty()),
        here_{rules.at_start()},
        fewest_breaks_(marks_.size(), INT64_MAX) {}

  FoundPath run() {
    FoundPath tour = search();
    by_length_ = points_.least_step_length() > 0 && !tour.path.empty();
    if (by_length_) limit_met_by([&] { tour = search(); });
    return tour;
  }

 private:
  // One way to a state. A state may have several, if the longer ones break fewer walls.
  struct Way {
    double cost = 0;               // which is the steps, if the walk is to be shortest by those
    Index length = 0, breaks = 0;  // the length stays 0 in the first search
    Index parent = -1;
    bool is_one_leg = true;
    const Waypoints::Leg* leg = nullptr;  // which one; null for a special link
    Index flip = -1;                      // the switch, if this way only flips it
    Index state = -1;                     // its number
    Index rival = -1;                     // the last way before it to the same state
    bool beaten = false;                  // by a later rival
    [[nodiscard]] bool matches(const Way& other) const {
      return std::tie(cost, length) <= std::tie(other.cost, other.length) && breaks <= other.breaks;
    }
  };
  struct Queued {
    double bound;
    Index bound_on_length;
    double bound_on_rest;
    Index way;
    bool operator>(const Queued& other) const {
      return std::tie(bound, bound_on_length, bound_on_rest, way) >
             std::tie(other.bound, other.bound_on_length, other.bound_on_rest, other.way);
    }
  };
  // A waypoint on the way from one state to the next.
  struct Hop {
    double cost;
    Index length, breaks;
    Place point;
    Index previous;
    const Waypoints::Leg* leg;
    bool operator>(const Hop& other) const {
      return std::tie(cost, length, breaks) > std::tie(other.cost, other.length, other.breaks);
    }
  };
  // How the player came to a waypoint. It tells states apart only where a special link may catch the player.
  enum class Arrival : std::uint8_t { walked, landed };

  FoundPath search() {
    ways_.clear();
    states_ = {};
    newest_way_.clear();
    states_by_inventory_.clear();
    queue_ = {};
    here_ = {rules_.at_start(), points_.start()};
    there_ = here_;
    rules_.arrive(there_.held, marks_.at(there_.place));
    offer({}, Arrival::landed);
    while (!queue_.empty()) {
      const Index id = queue_.top().way;
      queue_.pop();
      if (ways_[id].beaten) continue;
      const Arrival arrival = stand_at(ways_[id]);
      if (wins(here_.held, here_.place)) return tour_of(id);
      go_on_from(id, arrival);
    }
    return {};
  }

  Arrival stand_at(const Way& way) {
    states_.unpack(way.state, here_);
    const auto arrival = static_cast<Arrival>(here_.place % 2);
    here_.place /= 2;
    return arrival;
  }

  [[nodiscard]] bool wins(const Inventory& held, Place point) const { return rules_.is_won(held, marks_.goals(point)); }

  // Counts one more of its states as gone on from.
  bool is_inventory_common(const Way& way) {
    constexpr Index few = 64;
    return ++states_by_inventory_[states_.inventory(way.state)] > few && points_.are_many();
  }

  // Offers every move from where the player stands.
  void go_on_from(Index id, Arrival arrival) {
    const Way way = ways_[id];
    const bool caught =
        arrival == Arrival::walked && rules_.is_caught(here_, points_.special_links(here_.place), marks_);
    const auto along = [&](const Waypoints::Leg& leg, bool is_special_link = false) -> Way {
      return {way.cost + leg.cost,
              way.length + leg.length,
              way.breaks + leg.breaks,
              id,
              true,
              is_special_link ? nullptr : &leg};
    };
    for (const SpecialLink& special_link : points_.special_links(here_.place)) {
      if ((caught && !special_link.catches) || special_link.is_dead_end) continue;
      enter(special_link.to, rules_.ways_to_special_link(here_, special_link, marks_),
            along(points_.leg_of(here_.place, special_link), true), Arrival::landed);
    }
    if (caught) return;
    for (const Index switch_ : marks_.switches(here_.place)) {
      if (!rules_.can_flip(here_.held, switch_)) continue;
      there_ = here_;
      rules_.flip(there_.held, switch_, marks_.at(here_.place));
      offer({way.cost, way.length, way.breaks, id, true, nullptr, switch_}, arrival);
    }
    if (stops_everywhere_ || points_.is_crowded(here_.place) || is_inventory_common(way)) {
      for (const Waypoints::Leg& leg : points_.legs(here_.place)) {
        const Rules::Doors inside = leg.steps == 1 ? marks_.doors(here_.place) : Rules::Doors();
        enter(leg.to, rules_.ways_to_open(here_.held, marks_.doors(leg.to), inside), along(leg), Arrival::walked);
      }
      return;
    }
    find_stops(way, [&](const Hop& stop) {
      enter(stop.point, rules_.ways_to_open(here_.held, marks_.doors(stop.point)),
            {stop.cost, stop.length, stop.breaks, id, false}, Arrival::walked);
      return false;
    });
  }

  void enter(Place point, const std::vector<Spends>& ways_in, const Way& way, Arrival arrival) {
    if (way.breaks > most_breaks_) return;
    for (const Spends& spends : ways_in) {
      there_.held = here_.held;
      there_.place = point;
      rules_.spend(there_.held, spends);
      rules_.arrive(there_.held, marks_.at(point));
      offer(way, arrival);
    }
  }

  // Keeps the way to `there_` unless another got to the same state no later and with no more breaks.
  void offer(Way way, Arrival arrival) {
    if (!by_length_) way.length = 0;
    if (std::ranges::none_of(points_.special_links(there_.place), &SpecialLink::catches)) arrival = Arrival::walked;
    note_work(8 + static_cast<Index>(there_.held.bytes() / 16));
    const auto [state, is_new] = states_.add(there_.held.packed(), 2 * there_.place + static_cast<Index>(arrival));
    if (is_new) newest_way_.push_back(-1);
    if (states_.inventory(state) == std::ssize(states_by_inventory_)) states_by_inventory_.push_back(0);
    for (Index id = newest_way_[state]; id >= 0; id = ways_[id].rival) {
      Way& rival = ways_[id];
      if (rival.matches(way)) return;
      rival.beaten |= way.matches(rival);
    }
    const bool is_change = way.parent < 0 || there_.held != here_.held || wins(there_.held, there_.place);
    is_change && (is_new || most_breaks_ > 0) ? budget_.spend(there_.held.bytes())
                                              : budget_.hold(sizeof(Way) + sizeof(Queued) + 32);
    way.state = state;
    way.rival = std::exchange(newest_way_[state], std::ssize(ways_));
    ways_.push_back(way);
    const double left = bound_.cost_left(there_);
    if (way.cost + left == TourBound::unreachable) return;
    queue_.push({way.cost + left, by_length_ ? way.length + static_cast<Index>(left) * points_.least_step_length() : 0,
                 left, std::ssize(ways_) - 1});
  }

  [[nodiscard]] bool changes_state(Place point) const {
    return !rules_.all_open(here_.held, marks_.doors(point)) || rules_.any_new(here_.held, marks_.pickups(point)) ||
           wins(here_.held, point);
  }

  // Dijkstra over the waypoints, from where the player stands. Calls `stop` at each where the state would change, until
  // it returns true.
  template <class Stop>
  void find_stops(const Way& from, const Stop& stop) {
    for (const Hop& hop : hops_) fewest_breaks_[hop.point] = INT64_MAX;
    hops_.clear();
    MinHeap<Hop> queue;
    for (queue.push({from.cost, from.length, from.breaks, here_.place, -1, nullptr}); !queue.empty();) {
      const Hop hop = queue.top();
      queue.pop();
      note_work(4);
      if (hop.breaks >= fewest_breaks_[hop.point]) continue;
      fewest_breaks_[hop.point] = hop.breaks;
      hops_.push_back(hop);
      if (changes_state(hop.point) || points_.is_crowded(hop.point)) {
        if (stop(hop)) return;
        continue;
      }
      for (const Waypoints::Leg& leg : points_.legs(hop.point)) {
        const Index breaks = hop.breaks + leg.breaks;
        if (breaks <= most_breaks_ && breaks < fewest_breaks_[leg.to]) {
          queue.push({hop.cost + leg.cost, hop.length + leg.length, breaks, leg.to, std::ssize(hops_) - 1, &leg});
        }
      }
    }
  }

  // Adds the cells from the way's parent on. The hops between them were not kept, so they are found again.
  void follow(const Way& way, FoundPath& tour) {
    const Way& parent = ways_[way.parent];
    const Place to = states_.place(way.state) / 2;
    stand_at(parent);
    if (way.flip >= 0)
      return tour.flips.push_back({std::ssize(tour.path) - 1, rules_.marks().switches[way.flip].cells[0]});
    if (way.leg != nullptr) return points_.walk(here_.place, *way.leg, tour.path);
    if (way.is_one_leg) return tour.path.push_back(points_.cell(to));
    find_stops(parent, [&](const Hop& stop) { return stop.point == to && stop.breaks == way.breaks; });
    std::vector<const Hop*> hops;
    for (const Hop* hop = &hops_.back(); hop->previous >= 0; hop = &hops_[hop->previous]) hops.push_back(hop);
    for (; !hops.empty(); hops.pop_back())
      points_.walk(hops_[hops.back()->previous].point, *hops.back()->leg, tour.path);
  }

  FoundPath tour_of(Index last) {
    std::vector<Index> ids;
    for (Index id = last; ways_[id].parent >= 0; id = ways_[id].parent) ids.push_back(id);
    FoundPath tour{{rules_.start()}, ways_[last].cost};
    for (; !ids.empty(); ids.pop_back()) follow(ways_[ids.back()], tour);
    return tour;
  }

  const Rules& rules_;
  Index most_breaks_;
  Budget& budget_;
  Waypoints points_;
  const MarkIndex& marks_;
  TourBound bound_;
  bool stops_everywhere_;
  bool by_length_ = false;
  PlayState here_, there_;  // the state that is gone on from, and the one that is offered
  std::deque<Way> ways_;
  StateNumbers states_;           // whose places are twice the waypoint, plus the Arrival
  std::deque<Index> newest_way_;  // by state
  std::vector<Index> states_by_inventory_;
  MinHeap<Queued, std::deque<Queued>> queue_;  // which never stops to move all that it holds
  std::vector<Hop> hops_;
  std::vector<Index> fewest_breaks_;  // by waypoint
};

}  // namespace

FoundPath shortest_tour(const PlayMoves& moves, const Rules& rules, PathRules terms, Budget& budget) {
  return TourSearch(moves, rules, terms, budget).run();
}

}  // namespace gridreach::detail
