#include "search/tile_queue.hpp"

namespace gridreach::detail {
namespace {

// By direction: the cells from which a step in that direction is allowed and stays in the tile.
template <class Value, int kDirections>
class StepsInTile {
  using Tile = TileOf<Value>;
  using Bits = typename Tile::Bits;

 public:
  explicit StepsInTile(const TileVisit<Value>& visit) {
    const Bits& open = *visit.open;
#pragma GCC unroll 8
    for (int direction = 0; direction < kDirections; ++direction) from_[direction] = both(open, ahead(open, direction));
    if (visit.graph.moves().terrain().has_sides()) obey_sides(visit);
    if (visit.forced_cells != nullptr) obey_forced_links(*visit.forced_cells, visit.graph.is_reversed());
    if constexpr (kDirections == 8) obey_corners(open, visit.graph.moves().neighbourhood().corners());
  }

  [[nodiscard]] bool allows(int row, int col, int direction) const { return (from_[direction][row] >> col & 1) != 0; }

 private:
  // For each cell, the bit of its neighbour.
  [[gnu::always_inline]] static Bits ahead(const Bits& bits, int direction) {
    const auto [down, across] = offsets[direction];
    Bits moved{};
    for (Index r = std::max<Index>(0, -down); r < Tile::side - std::max<Index>(0, down); ++r)
      moved[r] = across > 0 ? bits[r + down] >> 1 : bits[r + down] << -across;
    return moved;
  }
  template <class Combine>
  [[gnu::always_inline]] static Bits combined(Bits one, const Bits& other, const Combine& combine) {
    for (int r = 0; r < Tile::side; ++r) one[r] = combine(one[r], other[r]);
    return one;
  }
  [[gnu::always_inline]] static Bits both(const Bits& one, const Bits& other) {
    return combined(one, other, std::bit_and<>());
  }
  void keep(int direction, const Bits& cells) { from_[direction] = both(from_[direction], cells); }

  void obey_sides(const TileVisit<Value>& visit) {
    const Terrain& terrain = visit.graph.moves().terrain();
    const auto& exits = visit.graph.is_reversed() ? terrain.enter : terrain.exit;
    const auto& entries = visit.graph.is_reversed() ? terrain.exit : terrain.enter;
    Bits full = *visit.open;
#pragma GCC unroll 4
    for (int side = 0; side < 4; ++side) {
      const Bits exit = Tile::read(exits[side], visit.corner);
      const Bits entry = Tile::read(entries[opposite(side)], visit.corner);
      keep(side, both(exit, ahead(entry, side)));
      full = both(full, both(exit, entry));
    }
#pragma GCC unroll 4
    for (int diagonal = 4; diagonal < kDirections; ++diagonal) keep(diagonal, both(full, ahead(full, diagonal)));
  }

  void obey_forced_links(const Bits& forced_cells, bool is_reversed) {
    Bits others = forced_cells;
    for (auto& row : others) row = ~row;
    for (int direction = 0; direction < kDirections; ++direction)
      keep(direction, is_reversed ? ahead(others, direction) : others);
  }

  void obey_corners(const Bits& open, Corners corners) {
    for (int diagonal = 4; corners != Corners::any && diagonal < 8; ++diagonal) {
      const auto [first, second] = sides_passed_by(diagonal);
      const Bits one = ahead(open, first), other = ahead(open, second);
      keep(diagonal, corners == Corners::none ? both(one, other) : combined(one, other, std::bit_or<>()));
    }
  }

  std::array<Bits, kDirections> from_;
};

// A lowered cell is added to the back of the queue, unless it is already queued (Bellman, Ford and Moore).
template <int kDirections, class Value, class CostOf>
void empty_queue(TileVisit<Value>& visit, const CostOf& cost_of) {
  using Tile = TileOf<Value>;
  const StepsInTile<Value, kDirections> steps(visit);
  Value* const cells = visit.cells;
  auto tail = static_cast<unsigned>(visit.lowered_count);
  for (unsigned head = 0; head != tail; ++head) {
    const unsigned cell = visit.lowered[head % Tile::cells];
    visit.is_listed[cell] = false;
    const int row = static_cast<int>(cell / Tile::side), col = static_cast<int>(cell % Tile::side);
    const Value here = cells[cell];
    visit.ahead.fetch_a_row();
#pragma GCC unroll 8
    for (int direction = 0; direction < kDirections; ++direction) {
      if (!steps.allows(row, col, direction)) continue;
      const Index to = cell + offsets[direction].row * Tile::side + offsets[direction].col;
      const auto value = here + cost_of(Pos{row, col}, direction);
      if (value >= cells[to]) continue;
      cells[to] = static_cast<Value>(value);
      if (!std::exchange(visit.is_listed[to], true))
        visit.lowered[tail++ % Tile::cells] = static_cast<std::uint16_t>(to);
    }
  }
  visit.lowered_count = 0;
}

template <int kDirections>
void settle(TileVisit<Steps>& visit) {
  empty_queue<kDirections>(visit, [](Pos, int) { return 1; });
}

// Uses the same formula as StepCosts::of_step().
template <int kDirections, class HalfLength>
void settle_costs(TileVisit<double>& visit, const HalfLength& half_length) {
  const CostGrid* costs = visit.graph.costs().cells();
  if (costs == nullptr)
    return empty_queue<kDirections>(visit, [&](Pos at, int way) { return 2 * plain_cost * half_length(at.row, way); });
  const Index stride = costs->stride();
  costs->with_row(visit.corner.row, [&](const auto* row) {
    const auto* first = row + visit.corner.col;
    empty_queue<kDirections>(visit, [&](Pos at, int way) {
      const Pos to = beside(at, way);
      return (double{first[at.row * stride + at.col]} + first[to.row * stride + to.col]) * half_length(at.row, way);
    });
  });
}

template <int kDirections>
void settle(TileVisit<double>& visit) {
  const StepCosts& costs = visit.graph.costs();
  if (!costs.is_even())
    return settle_costs<kDirections>(
        visit, [&](Index row, int way) { return costs.half_length(visit.corner.row + row, way); });
  std::array<double, kDirections> halves;
  for (int way = 0; way < kDirections; ++way) halves[way] = costs.half_length(0, way);
  settle_costs<kDirections>(visit, [&](Index /*row*/, int way) { return halves[way]; });
}

}  // namespace

template <class Value>
void settle_by_queue(TileVisit<Value>& visit) {
  visit.take_offers();
  visit.graph.moves().neighbourhood().has_diagonals() ? settle<8>(visit) : settle<4>(visit);
}

template void settle_by_queue(TileVisit<Steps>&);
template void settle_by_queue(TileVisit<double>&);

}  // namespace gridreach::detail
