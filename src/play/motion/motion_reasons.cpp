#include "play/motion/motion_reasons.hpp"

#include <algorithm>
#include <vector>

#include "base/words.hpp"
#include "map/marks.hpp"
#include "map/origin.hpp"
#include "play/check/explanations.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t most_places_listed = 3;

std::string name_of(const Arena& arena, Spot spot) { return place_name(arena.map(), arena.cell(spot)); }

std::string words_for_push(const Arena& arena, const Note& push, const std::string& label) {
  const Spot to = push.to.spot();
  const auto is_stuck_along = [&](int side) {
    return !arena.allows_push(to, side) && !arena.allows_push(to, opposite(side));
  };
  const int stuck_ways = int{is_stuck_along(kNorth)} + int{is_stuck_along(kEast)};
  const char* where = std::array{" to ", " against the wall at ", " into the corner at "}[stuck_ways];
  return cat("pushing the ", label.empty() ? "block" : label, " at ", name_of(arena, push.spot),
             push.to.is_sunk() ? " into the hole at " : where, name_of(arena, to), " cannot be undone");
}

// Describes the first event of the move that cannot be undone, if there is one.
std::string words_for_event(const Game& game, const Playthrough& play) {
  const Arena& arena = game.arena();
  const MarksInPlay& marks = game.rules().marks();
  for (const Note& note : play.last.notes) {
    const std::string step = "the step to " + name_of(arena, note.spot);
    if (note.kind == Note::Kind::push) return words_for_push(arena, note, play.last_pushed);
    if (note.kind == Note::Kind::reset)
      return cat("leaving the map for ", place_name(arena.map(), play.path.back()), " puts the block at ",
                 name_of(arena, note.spot), " back to ", name_of(arena, note.to.spot()));
    if (note.kind == Note::Kind::spend) {
      const Spend spend{note.mark, note.name, arena.map().doors()[note.mark].spends};
      return words_for_spending(marks.ring, spend, arena.cell(note.spot));
    }
    if (note.kind == Note::Kind::flip) {
      const std::string name = "the switch at " + place_name(arena.map(), marks.switches[note.mark].cells[0]);
      return play.last.move.kind == Move::Kind::flip ? cat("flipping ", name, " cannot be undone")
                                                     : cat(step, " flips ", name);
    }
    if (note.kind == Note::Kind::take && marks.pickups[note.mark].is_key() && !game.rules().is_monotone())
      return cat(step, " picks up ", in_quotes(marks.ring.name(marks.pickups[note.mark].name)));
  }
  return "";
}

std::string why_targets_stay_empty(MotionLevel& level) {
  const Arena& arena = level.game().arena();
  if (const std::optional<Pos> stray = level.forecast().stray_target())
    return "no block can be pushed to the target at " + place_name(arena.map(), *stray);
  for (const Demand& demand : level.forecast().targets()) {
    const Index lacking = level.forecast().estimate(demand, level.start().blocks).lacking;
    if (lacking == 0) continue;
    std::vector<Pos> cells;
    for (const Site& site : demand.sites()) cells.push_back(arena.cell(site[0]));
    const std::string places = place_names(arena.map(), cells, most_places_listed, " ");
    if (cells.size() == 1) return "no block can be pushed to the target at " + places;
    return cat("at most ", demand.count() - lacking, " of the ", demand.count(), " targets at ", places,
               " can get a block");
  }
  return "no order of pushes puts a block on every target";
}

std::string words_for_short_plates(MotionLevel& level) {
  const KeyRing& ring = level.game().rules().ring();
  std::vector<std::string> names;
  for (std::size_t i = 0; const PlateSet& set : level.forecast().plates()) {
    Index most = set.without_blocks();
    for (const Index in_room : level.prospect_at_start().most_pressed[i++]) most += in_room;
    if (most >= ring.enough(set.name)) continue;
    names.push_back(cat(most == 0 ? "no plate that gives " : cat("at most ", most, " of the plates that give "),
                        in_quotes(ring.name(set.name)), " can be pressed where that counts"));
  }
  return names.empty() ? "" : "; " + list(names, most_places_listed, "; ");
}

std::vector<std::string> places_never_reached(const Rules& rules, const MotionGraph& graph, const Inventory& at_start) {
  const MarksInPlay& marks = rules.marks();
  const Map& map = marks.ring.map();
  std::vector<std::string> places;
  if (!marks.goals.empty() && map.targets().empty() && !graph.reaches_goal())
    places.push_back("the goal at " + place_name(map, marks.goals[0].at));
  for (Index i = 0; map.targets().empty() && i < std::ssize(marks.pickups); ++i) {
    const Index thing = rules.thing_of(i);
    if (thing < 0 || at_start.has_collected(thing) || graph.reaches_thing(thing)) continue;
    places.push_back(
        cat(marks.pickups[i].is_key() ? "the key at " : "the item at ", place_name(map, marks.pickups[i].cells[0])));
  }
  return places;
}

}  // namespace

std::string why_lost(const Game& game, const Playthrough& play) {
  const Arena& arena = game.arena();
  const Outcome& last = play.last;
  std::string words = words_for_event(game, play);
  const LinkMove* link = game.forced_link(last.after);
  if (last.after.at == no_spot) link = &arena.links(last.move.from)[last.move.which];
  if (link != nullptr && (words.empty() || link->is_dead_end))
    words = words_for_link(arena.map(), link->link, link->from);
  if (words.empty()) {
    words = cat(last.steps > 1 ? "the slide from " : "the step from ", name_of(arena, last.move.from), " to ",
                name_of(arena, last.after.at), " cannot be undone");
  }
  return words + words_for_loss(game.rules());
}

std::string why_unwinnable(MotionLevel& level, const MotionGraph* graph) {
  const Game& game = level.game();
  if (!level.prospect_at_start().can_fill_targets) return why_targets_stay_empty(level);
  const auto relaxed = level.relax_start({.with_targets = false, .is_loose = level.needs_loosening()});
  if (relaxed && !relaxed->level.solver.can_be_won())
    return why_unwinnable(relaxed->level.graph, relaxed->level.moves, 1) + words_for_short_plates(level);
  const std::vector<std::string> missed =
      graph == nullptr ? std::vector<std::string>() : places_never_reached(game.rules(), *graph, level.start().held);
  const char* moves = game.arena().rooms().empty() ? "moves" : "moves and pushes";
  if (!missed.empty()) return cat(list(missed, most_places_listed), " cannot be reached by any order of ", moves);
  return cat("no order of ", moves, game.has_targets() ? " puts a block on every target and" : "",
             " meets the objective");
}

}  // namespace gridreach::detail
