#include "search/jump_points.hpp"

#include <numbers>

#include "base/notify.hpp"

namespace gridreach::detail {
namespace {

constexpr int from_the_start = 8;

BitGrid with_closed_border(const BitGrid& open) {
  BitGrid wider(open.rows() + 2, open.cols() + 2, false);
  for (Index row = 0; row < open.rows(); ++row) {
    Word* to = wider.row(row + 1);
    for (Index w = 0; w < open.words(); ++w) {
      to[w] |= open.row(row)[w] << 1;
      if (w + 1 < wider.words()) to[w + 1] = open.row(row)[w] >> 63;
    }
  }
  return wider;
}

// Transposes a 64 x 64 bit matrix: swaps the two off-diagonal quarters, and then repeats this within each quarter.
void transpose_bits(std::array<Word, 64>& rows) {
  Word low_halves = 0x00000000FFFFFFFF;
  for (int span = 32; span > 0; span /= 2, low_halves ^= low_halves << span) {
    for (int i = 0; i < 64; i = (i + span + 1) & ~span) {
      const Word swapped = ((rows[i] >> span) ^ rows[i + span]) & low_halves;
      rows[i] ^= swapped << span;
      rows[i + span] ^= swapped;
    }
  }
}

BitGrid transposed(const BitGrid& plane) {
  BitGrid turned = BitGrid::uninitialised(plane.cols(), plane.rows());
  for (Index top = 0; top < plane.rows(); top += 64) {
    for (Index w = 0; w < plane.words(); ++w) {
      std::array<Word, 64> block{};
      for (Index i = 0; i < std::min<Index>(64, plane.rows() - top); ++i) block[i] = plane.row(top + i)[w];
      transpose_bits(block);
      for (Index i = 0; i < std::min<Index>(64, plane.cols() - 64 * w); ++i)
        turned.row(64 * w + i)[top / 64] = block[i];
      note_work(64);
    }
  }
  return turned;
}

// A scan along a row stops at a closed cell, and at a jump point, where the row above or below turns from closed to
// open.
BitGrid stops_of_runs(const BitGrid& open, bool is_rightward) {
  BitGrid stops(open.rows(), open.cols(), true);
  const auto just_opened = [&](const Word* row, Index w) {
    const Word before = is_rightward ? row[w] << 1 | (w > 0 ? row[w - 1] >> 63 : 0)
                                     : row[w] >> 1 | (w + 1 < open.words() ? row[w + 1] << 63 : 0);
    return row[w] & ~before;
  };
  for (Index row = 1; row + 1 < open.rows(); ++row) {
    for (Index w = 0; w < open.words(); ++w)
      stops.row(row)[w] &= ~open.row(row)[w] | just_opened(open.row(row - 1), w) | just_opened(open.row(row + 1), w);
    note_work(open.words());
  }
  return stops;
}

// The closed border guarantees that there is a set bit.
Index first_set_after(const Word* row, Index col) {
  Index w = (col + 1) >> 6;
  Word bits = row[w] & ~Word{0} << ((col + 1) & 63);
  while (bits == 0) bits = row[++w];
  return 64 * w + std::countr_zero(bits);
}

Index last_set_before(const Word* row, Index col) {
  Index w = (col - 1) >> 6;
  Word bits = row[w] & ~Word{0} >> (63 - ((col - 1) & 63));
  while (bits == 0) bits = row[--w];
  return 64 * w + 63 - std::countl_zero(bits);
}

}  // namespace

double JumpPoints::Length::value() const { return straight + diagonal * std::numbers::sqrt2; }

bool JumpPoints::suits(const MoveGraph& graph) {
  return graph.moves().neighbourhood().corners() == Corners::none && graph.costs().is_octile() &&
         !graph.moves().terrain().has_sides() && graph.arcs().empty() && graph.cells() < INT32_MAX / 8;
}

JumpPoints::JumpPoints(const MoveGraph& graph)
    : graph_(graph),
      open_(with_closed_border(graph.moves().terrain().open)),
      has_turn_(open_.rows(), open_.cols(), false),
      turn_at_(make_buffer<std::uint32_t>(open_.rows() * open_.cols())) {
  for (const Pos at : graph.moves().shut()) open_.set(beside(at, kSouthEast), false);
  const BitGrid turned = transposed(open_);
  stops_ = {stops_of_runs(turned, false), stops_of_runs(open_, true), stops_of_runs(turned, true),
            stops_of_runs(open_, false)};
}

void JumpPoints::offer(const Turn& turn) {
  std::uint32_t& best = turn_at(turn.at);
  if (has_turn_.test(turn.at) && turns_[best].length.value() <= turn.length.value()) return;
  best = static_cast<std::uint32_t>(turns_.size());
  turns_.push_back(turn);
  has_turn_.set(turn.at);
  const auto down = static_cast<std::uint32_t>(std::abs(turn.at.row - goal_.row));
  const auto across = static_cast<std::uint32_t>(std::abs(turn.at.col - goal_.col));
  const std::uint32_t both = std::min(down, across);
  const Length bound{turn.length.straight + down + across - 2 * both, turn.length.diagonal + both};
  heap_.push_back({bound.value(), turn.length.straight + turn.length.diagonal, best});
  std::push_heap(heap_.begin(), heap_.end());
}

template <int kSide>
inline void JumpPoints::run_straight(Pos from, Length length, std::uint32_t turn) {
  const auto as_in_stops = [](Pos at) { return kSide == kNorth || kSide == kSouth ? Pos{at.col, at.row} : at; };
  constexpr Index way = kSide == kEast || kSide == kSouth ? 1 : -1;
  const auto [line, first] = as_in_stops(from);
  Index last = (way > 0 ? first_set_after : last_set_before)(stops_[kSide].row(line), first);
  const Pos goal = as_in_stops(goal_);
  if (goal.row == line && way * first < way * goal.col && way * goal.col < way * last) last = goal.col;
  const Pos end = as_in_stops({line, last});
  if (!open_.test(end)) return;
  offer({end, {length.straight + static_cast<std::uint32_t>(way * (last - first)), length.diagonal}, turn, kSide});
}

// The cell where a straight scan leaves the diagonal is not stored as a Turn. It can be computed from the two ends.
template <int kDiagonal>
void JumpPoints::run_diagonally(Pos from, Length length, std::uint32_t turn) {
  constexpr std::array sides = sides_passed_by(kDiagonal);
  while (is_open(from, sides[0]) && is_open(from, sides[1]) && is_open(from, kDiagonal)) {
    from = beside(from, kDiagonal);
    ++length.diagonal;
    if (from == goal_) return offer({from, length, turn, kDiagonal});
    run_straight<sides[0]>(from, length, turn);
    run_straight<sides[1]>(from, length, turn);
  }
}

// Scans straight ahead, and around the end of each wall that was just passed (the forced neighbours).
template <int kSide>
void JumpPoints::go_on_straight(const Turn& from, std::uint32_t turn) {
  constexpr int right = (kSide + 1) % 4, left = (kSide + 3) % 4;
  const bool is_start = from.direction == from_the_start;
  const Pos before = beside(from.at, opposite(kSide));
  run_straight<kSide>(from.at, from.length, turn);
  if (is_start) return run_diagonally<4 + kSide>(from.at, from.length, turn);
  if (!is_open(before, right) && is_open(from.at, right)) {
    run_straight<right>(from.at, from.length, turn);
    run_diagonally<4 + kSide>(from.at, from.length, turn);
  }
  if (!is_open(before, left) && is_open(from.at, left)) {
    run_straight<left>(from.at, from.length, turn);
    run_diagonally<4 + left>(from.at, from.length, turn);
  }
}

void JumpPoints::go_on(std::uint32_t turn) {
  const Turn from = turns_[turn];
  const bool is_start = from.direction == from_the_start;
  if (is_start || from.direction == kNorth) go_on_straight<kNorth>(from, turn);
  if (is_start || from.direction == kEast) go_on_straight<kEast>(from, turn);
  if (is_start || from.direction == kSouth) go_on_straight<kSouth>(from, turn);
  if (is_start || from.direction == kWest) go_on_straight<kWest>(from, turn);
}

FoundPath JumpPoints::find(Pos start, Pos goal) {
  for (const Turn& turn : turns_) has_turn_.set(turn.at, false);
  turns_.clear();
  heap_.clear();
  goal_ = beside(goal, kSouthEast);
  for (offer({beside(start, kSouthEast), {0, 0}, 0, from_the_start}); !heap_.empty();) {
    std::pop_heap(heap_.begin(), heap_.end());
    const std::uint32_t turn = heap_.back().turn;
    heap_.pop_back();
    if (turns_[turn].at == goal_) return path_to(turn);
    if (turn_at(turns_[turn].at) == turn) go_on(turn);
    note_work(64);
  }
  return {};
}

// From each turn to the next, the path goes first diagonally and then straight.
FoundPath JumpPoints::path_to(std::uint32_t last) const {
  std::vector<Pos> ends;
  for (std::uint32_t turn = last; turn != 0; turn = turns_[turn].previous)
    ends.push_back(beside(turns_[turn].at, kNorthWest));
  FoundPath found_path{{beside(turns_[0].at, kNorthWest)}};
  found_path.path.reserve(1 + turns_[last].length.straight + turns_[last].length.diagonal);
  for (Pos at = found_path.path[0]; !ends.empty(); ends.pop_back()) {
    while (at != ends.back()) {
      const Index down = std::clamp<Index>(ends.back().row - at.row, -1, 1);
      const Index across = std::clamp<Index>(ends.back().col - at.col, -1, 1);
      found_path.cost += 2 * plain_cost * graph_.costs().half_length(0, down * across == 0 ? kEast : kSouthEast);
      found_path.path.push_back(at = {at.row + down, at.col + across});
    }
  }
  return found_path;
}

}  // namespace gridreach::detail
