#include "search/bottlenecks.hpp"
#include "base/notify.hpp"

namespace gridreach::detail {
namespace {

// Returns the cells whose neighbours form more than one connected group. It goes clockwise around each cell, and counts
// the quarters in which a group ends.
template <class EndsIn>
Word with_several_groups(const EndsIn& ends_in) {
  Word one = 0, several = 0;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Word ends = ends_in(quarter);
    several |= one & ends;
    one |= ends;
  }
  return several;
}

template <class BottlenecksOf>
BitGrid in_open_words(const Planes& planes, const BottlenecksOf& bottlenecks_of) {
  BitGrid bottlenecks = BitGrid::uninitialised(planes.rows, planes.cols);
  for (Index row = 0; row < planes.rows; ++row) {
    for (Index w = 0; w < planes.words; ++w) {
      const Word open = planes.open[row * planes.words + w];
      bottlenecks.row(row)[w] = open == 0 ? 0 : open & bottlenecks_of(row, w);
    }
    note_work(planes.words);
  }
  return bottlenecks;
}

// For 4-connectivity. Neighbours on adjacent sides are connected if their 2 x 2 square has a step along each side.
BitGrid bottlenecks_by_sides(const Planes& planes, const StepPlanes& steps) {
  const BitGrid squares = steps.squares();
  return in_open_words(planes, [&](Index row, Index w) {
    const StepPlanes::Ways ways = steps.from(row, w);
    const std::array<Word, 4> square{bits_beside(squares, row, w, {0, 1}), bits_beside(squares, row, w, {1, 1}),
                                     bits_beside(squares, row, w, {1, 0}), squares.row(row)[w]};
    return with_several_groups([&](int side) { return ways[side] & ~square[side]; });
  });
}

// For 8-connectivity. Any two neighbours that touch are connected, except near pipes, where every cell is a bottleneck.
BitGrid bottlenecks_with_corners(const Planes& planes, const StepPlanes& steps) {
  BitGrid pipes = planes.has_pipes() ? BitGrid::uninitialised(planes.rows, planes.cols) : BitGrid();
  for (Index w = 0; pipes && w < planes.rows * planes.words; ++w) pipes.all()[w] = planes.open[w] & ~planes.full[w];
  return in_open_words(planes, [&](Index row, Index w) {
    const StepPlanes::Ways ways = steps.from(row, w);
    Word bottlenecks =
        with_several_groups([&](int side) { return (ways[side] | ways[kNorthEast + side]) & ~ways[(side + 1) % 4]; });
    if (!pipes) return bottlenecks;
    for (int direction = 0; direction < 8; ++direction)
      bottlenecks |= bits_beside(pipes, row, w, beside({}, direction));
    return bottlenecks | pipes.row(row)[w];
  });
}

}  // namespace

BitGrid find_bottlenecks(const Ground& ground, const StepPlanes& steps) {
  BitGrid bottlenecks = steps.directions() == 8 ? bottlenecks_with_corners(ground.planes(), steps)
                                                : bottlenecks_by_sides(ground.planes(), steps);
  for (const LinkMove& link_move : ground.moves().link_moves()) {
    if (ground.works(link_move)) bottlenecks.set(link_move.from);
  }
  return bottlenecks;
}

}  // namespace gridreach::detail
