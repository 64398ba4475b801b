// A level as check plays it: a graph in which stepping onto a place is one move, with all its effects.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "play/best_case.hpp"
#include "play/rules.hpp"

namespace gridreach::detail {

/// A step onto a place that is no gate, with the keys that are spent to enter it; or a flip where the player stands.
struct WalkStep {
  Place to;
  Spends spends{};
  Index flip = -1;  ///< the switch
};
/// A play as each step in turn, from the start.
using Walk = std::vector<WalkStep>;

class LevelGraph {
 public:
  /// The layout and the rules must outlive the graph.
  LevelGraph(const Layout& layout, Place start, const Rules& rules);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Index size() const { return marks_.size(); }
  /// The layout's arcs, but that nothing leads on from a goal at which play always ends.
  [[nodiscard]] const Groups<Place>& arcs() const { return next_; }
  [[nodiscard]] const Groups<Place>& arcs_backward() const { return previous_; }
  [[nodiscard]] std::span<const Place> next(Place place) const { return next_[place]; }
  [[nodiscard]] std::span<const Place> previous(Place place) const { return previous_[place]; }
  [[nodiscard]] std::span<const Index> pickups(Place place) const { return marks_.pickups(place); }
  [[nodiscard]] std::span<const Index> doors(Place place) const { return marks_.doors(place); }
  /// Whether it works or not.
  [[nodiscard]] bool has_goal(Place place) const { return !marks_.goals(place).empty(); }
  [[nodiscard]] bool is_goal(const Inventory& held, Place place) const {
    return has_goal(place) && rules_.is_at_goal(held, marks_.goals(place));
  }
  [[nodiscard]] bool ends_play(Place place) const { return ends_play_[place] != 0; }

  [[nodiscard]] Place start_place() const { return start_; }
  /// With what lies at the start picked up.
  [[nodiscard]] PlayState start(const Witness& witness = {}) const;
  [[nodiscard]] bool is_won(const PlayState& state) const {
    return rules_.is_won(state.held, marks_.goals(state.place));
  }
  [[nodiscard]] bool is_over(const PlayState& state) const { return rules_.winning_ends_play() && is_won(state); }
  [[nodiscard]] bool is_open(const Inventory& held, Place place) const { return rules_.all_open(held, doors(place)); }
  [[nodiscard]] bool has_new(const Inventory& held, Place place) const { return rules_.any_new(held, pickups(place)); }
  /// Is there something to pick up, now or once its condition holds?
  [[nodiscard]] bool has_something_left(const Inventory& held, Place place) const;
  [[nodiscard]] bool may_spend_at(Place place) const;

  void make(PlayState& state, const WalkStep& step, const Witness& witness = {}) const;
  [[nodiscard]] PlayState after(PlayState state, const WalkStep& step) const {
    make(state, step);
    return state;
  }
  [[nodiscard]] bool is_caught(const PlayState& state) const {
    return rules_.is_caught(state, layout_.special_links(state.place), marks_);
  }
  /// All that a player in this state can do next, by every rule. It does not ask whether play is over.
  [[nodiscard]] std::vector<WalkStep> steps_from(const PlayState& state) const;

  /// Can this arc surely be taken back, whatever a player of a monotone level holds? One that ends play need not be.
  [[nodiscard]] bool is_two_way(Place from, Place to) const;
  /// Can every arc that a player might take?
  [[nodiscard]] bool is_two_way() const { return two_way_; }
  /// Can all the others, too?
  [[nodiscard]] bool is_two_way_throughout() const { return two_way_throughout_; }
  [[nodiscard]] bool may_be_entered(Place place) const;

  /// The places that a player can walk to and back from without spending a key, the player's own first.
  [[nodiscard]] std::vector<Place> zone(const PlayState& state) const;
  /// Played out from the start, for a player who gets none of these names.
  [[nodiscard]] BestCase best_case_without(std::span<const Index> names) const;
  [[nodiscard]] BestCase best_case_from(const PlayState& state) const;

  /// Breadth first along the arcs, or against them, into the places that `admits`. Returns them in that order.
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
  std::vector<Index> loop_;  // strongly connected parts of the places that have no door; empty if not needed
  bool two_way_ = true, two_way_throughout_ = true;
};

}  // namespace gridreach::detail
