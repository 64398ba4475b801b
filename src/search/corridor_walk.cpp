#include "search/corridor_walk.hpp"

#include "base/grid.hpp"
#include "base/notify.hpp"

namespace gridreach::detail {
namespace {

template <int kDirections, class Number>
void follow_corridors(CorridorWalk& walk, const Moves& moves, Number* const found, Index most_steps) {
  const BitGrid& open = moves.terrain().open;
  const Index rows = open.rows(), cols = open.cols(), words = open.words();
  const Word* const bits = open.row(0);
  // Three frontier buffers, used in rotation. Each can hold all the neighbours of the widest frontier.
  std::array<std::array<Pos, kDirections * CorridorWalk::widest>, 3> room;
  Pos *behind = room[0].data(), *front = room[1].data(), *next = room[2].data();
  std::size_t behind_size = 0, front_size = walk.front.size();
  std::ranges::copy(walk.front, front);
  for (const Pos at : walk.front) found[at.row * cols + at.col] = static_cast<Number>(walk.steps);

  Index steps = walk.steps, passed = 0;
  for (; front_size > 0 && front_size <= CorridorWalk::widest && steps < most_steps; ++steps) {
    std::size_t next_size = 0;
    for (const Pos at : std::span(front, front_size)) {
#pragma GCC unroll 8
      for (int direction = 0; direction < kDirections; ++direction) {
        const Pos to = beside(at, direction);
        if (to.row < 0 || to.row >= rows || to.col < 0 || to.col >= cols) continue;
        if (!test_bit(bits + to.row * words, to.col) || found[to.row * cols + to.col] >= 0) continue;
        if (is_diagonal(direction) && !moves.clears_corners(at, direction)) continue;
        found[to.row * cols + to.col] = static_cast<Number>(steps + 1);
        next[next_size++] = to;
        // Prefetch: each row is in a different cache line, and a corridor is likely to continue straight.
        const Index row_ahead = std::clamp<Index>(to.row + 12 * offsets[direction].row, 0, rows - 1);
        __builtin_prefetch(bits + row_ahead * words + (to.col >> 6));
        __builtin_prefetch(found + row_ahead * cols + to.col);
      }
    }
    passed += static_cast<Index>(front_size);
    behind_size = std::exchange(front_size, next_size);
    next = std::exchange(behind, std::exchange(front, next));
    if (steps % 1024 == 0) note_work(1024);
  }
  walk = {{front, front + front_size}, steps, {behind, behind + behind_size}, passed};
}

}  // namespace

bool CorridorWalk::suits(const MoveGraph& graph) {
  return graph.arcs().empty() && graph.forced_cells().empty() && graph.moves().shut().empty() &&
         !graph.moves().terrain().has_sides();
}

void CorridorWalk::follow(const MoveGraph& graph, Grid& grid, Index most_steps) {
  if (front.size() > widest) return;
  with_cell_type(graph.cells(), [&]<class Number>(Number) {
    const Moves& moves = graph.moves();
    auto* const found = static_cast<Number*>(row_of(grid, 0));
    moves.neighbourhood().has_diagonals() ? follow_corridors<8>(*this, moves, found, most_steps)
                                          : follow_corridors<4>(*this, moves, found, most_steps);
  });
}

}  // namespace gridreach::detail
