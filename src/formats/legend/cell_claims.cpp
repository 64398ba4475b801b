#include "formats/legend/cell_claims.hpp"

#include <algorithm>

#include "base/notify.hpp"

namespace gridreach::detail {
namespace {

Claim claim_of_ground(Meaning meaning) {
  if (meaning == Meaning::wall) return Claim::wall;
  return meaning == Meaning::void_ ? Claim::void_ : Claim::floor;
}

}  // namespace

CellClaims::CellClaims(const Interpreter& read, const SceneGrid& grid, std::span<const Index> levels)
    : read_(read),
      all_(grid.all()),
      drawn_(grid.drawn_cells()),
      cells_(all_.size(), {levels.size() > 1 ? Claim::outside : Claim::none}) {
  if (levels.size() == 1) return;
  for (const Index level : levels) {
    grid.cells_of_level(level).for_each([&](Pos at) { cells_[at.row * all_.end.col + at.col].claim = Claim::none; });
  }
}

Claim CellClaims::claim_of(const ReadThing& thing) const {
  const Rule* rule = thing.rule();
  if (rule == nullptr) return Claim::none;
  const bool is_one_grid = static_cast<bool>(read_.scene().fallback);  // then nothing else is on the cell
  if (rule->is == Meaning::ignore) return is_one_grid && !thing.is_a_place() ? Claim::blank : Claim::none;
  if (rule->has_flag("touch") || rule->is == Meaning::relay) return is_one_grid ? Claim::floor : Claim::none;
  if (rule->is != Meaning::door) return rule->over ? Claim::bridge : claim_of_ground(*rule->is);
  const Claim unlocked = claim_of_ground(rule->unlocked.value_or(Meaning::floor));
  return thing.names.empty() && !thing.has_condition() && unlocked != Claim::floor ? unlocked : Claim::doorway;
}

void CellClaims::cover(const Footprint& footprint, const ReadThing& thing) {
  if (!footprint.steps.empty()) thin_walls_.push_back(footprint);
  std::ranges::copy(footprint.outline, std::back_inserter(outlines_));
  std::ranges::copy(footprint.corner_diagonals, std::back_inserter(corner_diagonals_));
  const Claim claim = claim_of(thing);
  for (const Pos at : footprint.cells) {
    if (!all_.contains(at)) continue;
    const bool only_tip_enters = std::ranges::binary_search(footprint.tips, at);
    const auto off_centre = footprint.off_centre.find(at);
    const bool wins_now = claim < Claim::bridge || (!only_tip_enters && off_centre == footprint.off_centre.end());
    cover(at, thing, wins_now ? claim : Claim::floor);
    if (!wins_now && !only_tip_enters) undecided_.push_back({at, off_centre->second, claim});
  }
}

// A wall that claims a cell contains the cell's centre. So if a door or bridge lies on that wall, the line from it to
// the centre crosses no wall outline.
void CellClaims::decide_shared_cells() {
  for (const auto& [at, lies_at, claim] : undecided_) {
    const Segment to_centre{lies_at, Segment{lies_at, centre_of(at)}.at(1 + 1e-6)};  // the centre may be on the outline
    const auto is_crossed = [&](const Segment& edge) {
      note_work(1);
      return meet(to_centre, edge) && !lies_on(to_centre.from, edge);
    };
    if (is_walled(at) && std::ranges::any_of(outlines_, is_crossed)) continue;
    Claim& held = cells_[at.row * all_.end.col + at.col].claim;
    if (held != Claim::outside) held = std::max(held, claim);
  }
}

void CellClaims::give(std::vector<const ReadThing*>& givers, Pos at, const ReadThing& thing) const {
  givers.resize(cells_.size());
  const ReadThing*& topmost = givers[at.row * all_.end.col + at.col];
  if (topmost == nullptr || thing.height >= topmost->height) topmost = &thing;
}

std::vector<Segment> CellClaims::edges_of_thin_walls() const {
  std::vector<Segment> edges;
  for (const Footprint& wall : thin_walls_) std::ranges::copy(wall.outline, std::back_inserter(edges));
  return edges;
}

BitGrid CellClaims::settle(Map& map) const {
  BitGrid empty(map.rows(), map.cols(), false);
  all_.for_each([&](Pos at) { empty.set(at, settle(map, at)); });
  close_steps(map, read_.scene().closed_steps);
  close_steps(map, closed_steps());
  std::vector<ClosedStep> sealed;
  std::ranges::copy_if(corner_diagonals_, std::back_inserter(sealed),
                       [&](const ClosedStep& step) { return has_no_way_round(map, step); });
  close_steps(map, sealed);
  return empty;
}

// Whether both ends of a diagonal step are open, and neither of the two cells that it passes between is plain floor
// that connects those ends.
bool CellClaims::has_no_way_round(const Map& map, const ClosedStep& diagonal) const {
  const Pos from = diagonal.first, to = diagonal.second;
  const auto is_open = [&](Pos at) { return all_.contains(at) && map.cell(at) == Cell::open; };
  const auto leads_round = [&](Pos at) {
    return is_open(at) && cells_[at.row * all_.end.col + at.col].claim != Claim::doorway &&
           (map.enter_sides(at) & map.exit_sides(at)) == all_sides && !is_closed(map, from, at) &&
           !is_closed(map, at, to);
  };
  return is_open(from) && is_open(to) && !leads_round({from.row, to.col}) && !leads_round({to.row, from.col});
}

// Returns true if no thing covers the cell.
bool CellClaims::settle(Map& map, Pos at) const {
  auto [claim, enter, exit, has_own_claim] = cells_[at.row * all_.end.col + at.col];
  const bool narrowed = (enter & exit) != all_sides;
  const ReadThing* costly = cost_givers_.empty() ? nullptr : cost_givers_[at.row * all_.end.col + at.col];
  const ReadThing* icy = ice_givers_.empty() ? nullptr : ice_givers_[at.row * all_.end.col + at.col];
  const bool is_ground = narrowed || costly != nullptr || icy != nullptr;
  const auto& fallback = read_.scene().fallback;
  if (claim == Claim::none && !drawn_.contains(at)) claim = Claim::outside;
  if (claim == Claim::none && !(fallback && fallback(map, at, is_ground))) claim = Claim::blank;
  if (claim > Claim::blank && !has_own_claim && fallback) {  // a place adds to what the character or value means
    fallback(map, at, is_ground);
    if (claim >= Claim::bridge && map.cell(at) != Cell::open) map.set(at, Cell::open);
  }
  const bool is_empty = claim == Claim::outside || (claim == Claim::blank && !is_ground);
  if (claim == Claim::blank && !is_ground) claim = claim_of_ground(read_.legend().empty);
  if (claim == Claim::wall) map.set(at, Cell::wall);
  if (claim == Claim::void_ || claim == Claim::outside) map.set(at, Cell::void_);
  if (costly != nullptr && map.cell(at) == Cell::open) map.set_cost(at, *costly->cost);
  if (narrowed && map.cell(at) == Cell::open) map.set_sides(at, map.enter_sides(at) & enter, map.exit_sides(at) & exit);
  if ((icy != nullptr ? *icy->ice : read_.legend().is_icy) && map.cell(at) == Cell::open) map.set_ice(at);
  return is_empty;
}

// If a door or a bridge takes a cell from a thin wall, that wall does not close the steps through the cell either.
std::vector<ClosedStep> CellClaims::closed_steps() const {
  std::vector<ClosedStep> steps;
  for (const Footprint& wall : thin_walls_) {
    const auto is_held = [&](Pos at) { return std::ranges::binary_search(wall.cells, at); };
    const auto is_lost = [&](Pos at) {
      return is_held(at) && all_.contains(at) && cells_[at.row * all_.end.col + at.col].claim >= Claim::bridge;
    };
    for (const auto& [first, second] : wall.steps) {
      const bool leads_through =
          (is_lost(first) && (is_lost(second) || !is_held(second))) || (is_lost(second) && !is_held(first));
      if (!leads_through && (all_.contains(first) || all_.contains(second))) steps.push_back({first, second});
    }
  }
  return steps;
}

}  // namespace gridreach::detail
