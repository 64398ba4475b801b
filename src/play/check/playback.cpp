#include "play/check/playback.hpp"

#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "play/actions.hpp"

namespace gridreach::detail {
namespace {

// Replays a walk. It records each key that is picked up, each door when a key first opens it, and each switch flip.
class ActionLog {
 public:
  ActionLog(const LevelGraph& level, const Board& board)
      : level_(level),
        rules_(level.rules()),
        board_(board),
        state_{rules_.at_start(), level.start_place()},
        passed_(rules_.locks().size()) {}

  void make(const WalkStep& step) {
    for (const Index door : level_.doors(step.to)) note_door(door, step);
    level_.make(
        state_, step,
        {.picked_up = [&](Index pickup) { note_pickup(rules_.marks().pickups[pickup], step.to); },
         .flipped =
             [&](Index switch_) {
               actions.push_back(flip_action(rules_.ring(), rules_.marks().switches[switch_], board_.cell(step.to)));
             }});
  }

  std::vector<Action> actions;

 private:
  void note_door(Index door, const WalkStep& step) {
    const auto spend = std::ranges::find(step.spends, door, &Spend::door);
    std::optional<Index> name = passed_[door] ? std::nullopt : rules_.locks()[door].kept_key(state_.held.counts());
    if (spend != step.spends.end()) name = spend->name;
    if (name) actions.push_back({Action::Kind::open, board_.cell(step.to), rules_.ring().name(*name)});
    passed_[door] = true;
  }
  void note_pickup(const Pickup& pickup, Place place) {
    if (pickup.is_key())
      actions.push_back(
          {Action::Kind::take, cell_of_mark(pickup.cells, board_.cell(place)), rules_.ring().name(pickup.name)});
  }
  const LevelGraph& level_;
  const Rules& rules_;
  const Board& board_;
  PlayState state_;
  std::vector<bool> passed_;  // by door
};

}  // namespace

Playback::Playback(const LevelGraph& level, const Board& board)
    : level_(level), board_(board), search_(board.moves().plain, board.single_cells(), {}, HUGE_VAL) {}

// A cell of the region that is one move away from `from`.
Pos Playback::step_into(Place region, Pos from) const {
  const std::vector<CellSearch::Found> moves = search_.moves_from(from);
  return std::ranges::find(moves, region, [&](const CellSearch::Found& move) { return board_.place_at(move.at); })->at;
}

// Nothing happens inside a region, so any path between two single cells is valid if it passes no other single cell. But
// the path must really enter the region, because stepping off a cell and back on may flip a switch.
void Playback::cross(Place region, Pos to, std::vector<Pos>& path) {
  const auto way_on = [&] {
    return search_.run(path.back(), {&to, 1}, [&](const CellSearch::Found& found) { return found.at == to; });
  };
  std::vector<Pos> cells = path.back() == to ? std::vector<Pos>() : way_on();
  if (cells.size() <= 2) {
    path.push_back(step_into(region, path.back()));
    cells = way_on();
  }
  path.insert(path.end(), cells.begin() + 1, cells.end());
}

CellWalk Playback::cells_of(const Walk& walk) {
  Place last = level_.start_place();
  CellWalk cells{{board_.cell(last)}, {}};
  std::vector<Pos>& path = cells.path;
  for (const WalkStep& step : walk) {
    if (step.flip >= 0) {
      cells.flips.push_back({std::ssize(path) - 1, level_.rules().marks().switches[step.flip].cells[0]});
    } else if (board_.is_cell(step.to) && !level_.layout().is_sink(step.to)) {
      board_.is_cell(last) ? path.push_back(board_.cell(step.to)) : cross(last, board_.cell(step.to), path);
    }
    last = step.to;
  }
  if (!board_.is_cell(last)) path.push_back(step_into(last, path.back()));
  return cells;
}

std::vector<Action> Playback::actions_of(const Walk& walk) const {
  ActionLog log(level_, board_);
  log.make({level_.start_place()});
  for (const WalkStep& step : walk) log.make(step);
  return std::move(log.actions);
}

}  // namespace gridreach::detail
