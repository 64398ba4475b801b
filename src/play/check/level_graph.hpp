// The graph of a level that check searches. Stepping onto a place, with all its effects, is one move.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "play/best_case.hpp"
#include "play/rules.hpp"

namespace gridreach::detail {

/// Either a step onto a place (never a gate), with the keys spent to enter it, or a flip of a switch where the player
/// stands.
struct WalkStep {
  Place to;
  Spends spends{};
  Index flip = -1;  ///< the switch
};
/// A playthrough: its steps in order, from the start.
using Walk = std::vector<WalkStep>;

class LevelGraph {
 public:
  /// The layout and the rules must outlive the graph.
  LevelGraph(const Layout& layout, Place start, const Rules& rules);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Index size() const { return marks_.size(); }
  /// The layout's arcs, without those that leave a goal at which the game always ends.
  [[nodiscard]] const Groups<Place>& arcs() const { return next_; }
  [[nodiscard]] const Groups<Place>& arcs_backward() const { return previous_; }
  [[nodiscard]] std::span<const Place> next(Place place) const { return next_[place]; }
  [[nodiscard]] std::span<const Place> previous(Place place) const { return previous_[place]; }
  [[nodiscard]] std::span<const Index> pickups(Place place) const { return marks_.pickups(place); }
  [[nodiscard]] std::span<const Index> doors(Place place) const { return marks_.doors(place); }
  /// Is there a goal here, whether or not its condition holds?
  [[nodiscard]] bool has_goal(Place place) const { return !marks_.goals(place).empty(); }
  [[nodiscard]] bool is_goal(const Inventory& held, Place place) const {
    return has_goal(place) && rules_.is_at_goal(held, marks_.goals(place));
  }
  [[nodiscard]] bool ends_play(Place place) const { return ends_play_[place] != 0; }

  [[nodiscard]] Place start_place() const { return start_; }
  /// The initial state, after the player has picked up whatever is at the start.
  [[nodiscard]] PlayState start(const PlayObserver& observer = {}) const;
  [[nodiscard]] bool is_won(const PlayState& state) const {
    return rules_.is_won(state.held, marks_.goals(state.place));
  }
  [[nodiscard]] bool is_over(const PlayState& state) const { return rules_.winning_ends_play() && is_won(state); }
  [[nodiscard]] bool is_open(const Inventory& held, Place place) const { return rules_.all_open(held, doors(place)); }
  [[nodiscard]] bool has_new(const Inventory& held, Place place) const { return rules_.any_new(held, pickups(place)); }
  /// Is there something to pick up, now or once its condition holds?
  [[nodiscard]] bool has_something_left(const Inventory& held, Place place) const;
  [[nodiscard]] bool may_spend_at(Place place) const;

  void make(PlayState& state, const WalkStep& step, const PlayObserver& observer = {}) const;
  [[nodiscard]] PlayState after(PlayState state, const WalkStep& step) const {
    make(state, step);
    return state;
  }
  [[nodiscard]] bool must_take_link(const PlayState& state) const {
    return rules_.must_take_link(state, layout_.special_links(state.place), marks_);
  }
  /// All legal steps from this state. It does not test whether the game is over.
  [[nodiscard]] std::vector<WalkStep> steps_from(const PlayState& state) const;

  /// Can the player always return after this arc, with any inventory, in a monotone level? Also true for an arc that
  /// ends the game.
  [[nodiscard]] bool is_two_way(Place from, Place to) const;
  /// Is every arc that a player might reach two-way?
  [[nodiscard]] bool is_two_way() const { return two_way_; }
  /// Is every arc two-way, including the unreachable ones?
  [[nodiscard]] bool is_two_way_throughout() const { return two_way_throughout_; }
  [[nodiscard]] bool may_be_entered(Place place) const;

  /// The player's zone: the places that the player can walk to and return from without spending a key. The player's own
  /// place is first.
  [[nodiscard]] std::vector<Place> zone(const PlayState& state) const;
  /// The completed best case from the start, for a player who gets none of these names.
  [[nodiscard]] BestCase best_case_without(std::span<const Index> names) const;
  [[nodiscard]] BestCase best_case_from(const PlayState& state) const;

  /// BFS along the arcs (or against them) into the places that `admits` accepts. Returns the places in BFS order.
  template <class Admits>
  [[nodiscard]] std::vector<Place> flood(std::vector<Place> sources, const Admits& admits) const {
    return flood_along(next_, std::move(sources), admits);
  }
  template <class Admits>
  [[nodiscard]] std::vector<Place> flood_backward(std::vector<Place> sources, const Admits& admits) const {
    return flood_along(previous_, std::move(sources), admits);
  }
  /// By place: is it one of these?
  [[nodiscard]] std::vector<bool> as_set(const std::vector<Place>& places) const;

 private:
  template <class Admits>
  static std::vector<Place> flood_along(const Groups<Place>& arcs, std::vector<Place> queue, const Admits& admits) {
    std::vector<std::uint8_t> seen(arcs.size());
    queue.reserve(arcs.size());
    for (const Place place : queue) seen[place] = 1;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Place next : arcs[queue[i]]) {
        if (std::exchange(seen[next], 1) == 0 && admits(next)) queue.push_back(next);
      }
    }
    note_work(std::ssize(queue) + arcs.size() / 64);
    return queue;
  }

  void find_one_way_steps();

  const Rules& rules_;
  const Layout& layout_;
  const MarkIndex& marks_;
  Place start_;
  std::vector<std::uint8_t> ends_play_;
  Groups<Place> next_, previous_;
  std::vector<Index> component_;  // strongly connected components of the places with no door; empty if not needed
  bool two_way_ = true, two_way_throughout_ = true;
};

}  // namespace gridreach::detail
