// Decides from which states of a complete state graph the game can be won.
//
// Collected things affect no move, so they are stored on the arcs and not in the states. Within a strongly connected
// component a player can collect everything on its arcs and return, so winning depends only on the components.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/groups.hpp"
#include "play/budget.hpp"
#include "play/rules.hpp"
#include "play/state_numbers.hpp"

namespace gridreach::detail {

/// Add the states in order, each after its arcs, and then call finish(). Each method may throw OutOfBudget.
/// Of an Inventory, only the collected things are read.
class WinGraph {
 public:
  struct Arc {
    Index from;
    std::size_t step;  ///< its index among the arcs of that state
  };

  /// Both must outlive the graph.
  WinGraph(const Rules& rules, Budget& budget) : rules_(rules), budget_(budget) {}

  /// The next arc collects this thing.
  void add_thing(Index thing) { things_by_arc_.emplace_back(arcs_.values() + std::ssize(new_arcs_), thing); }
  void add_arc(Index to);
  /// A player who has collected everything wins in a state that `is_at_goal`.
  void add_state(bool is_at_goal);
  void finish();

  [[nodiscard]] std::span<const Index> arcs_from(Index state) const { return arcs_[state]; }
  [[nodiscard]] Index target_of(Arc arc) const { return arcs_[arc.from][arc.step]; }
  [[nodiscard]] Inventory with_things_of(Arc arc, Inventory held) const;
  [[nodiscard]] Index component_of(Index state) const { return component_[state]; }
  /// The arcs that lead from one component to another.
  [[nodiscard]] const Groups<Arc>& exits() const { return exits_; }
  /// Is there a way from the state to an arc that collects the thing, and is there one to a goal?
  [[nodiscard]] bool leads_to_thing(Index state, Index thing) const;
  [[nodiscard]] bool leads_to_goal(Index state) const { return leads_to_goal_[component_[state]]; }

  bool can_win(Index state, Inventory held);
  /// Requires can_win().
  std::vector<Arc> winning_arcs(Index state, Inventory held);

 private:
  void summarize_components();
  void summarize_what_lies_ahead();
  [[nodiscard]] std::span<const Index> things_of(Arc arc) const;
  [[nodiscard]] bool has_hope(Index component, const Inventory& held) const;
  [[nodiscard]] std::vector<Arc> way_within(Index from, const std::function<bool(Arc)>& wanted) const;

  const Rules& rules_;
  Budget& budget_;
  std::vector<Index> new_arcs_;
  Groups<>::Pairs things_by_arc_;
  Groups<> arcs_;                      // by state, the state that each step leads to
  Groups<> things_;                    // by arc
  std::vector<bool> is_at_goal_;       // by state
  std::vector<Index> component_;       // by state
  std::vector<bool> has_goal_;         // by component
  std::vector<bool> leads_to_goal_;    // by component
  std::vector<bool> things_ahead_;     // by component, and then by thing
  Groups<> things_within_;             // by component
  Groups<Arc> exits_;                  // by component
  StateNumbers judged_;                // the (collected things, component) pairs seen
  std::vector<std::uint8_t> winning_;  // by pair: can it be won?
};

}  // namespace gridreach::detail
