#include "label/step_planes.hpp"
#include "base/notify.hpp"

namespace gridreach::detail {
namespace {

// A plane with `word_at(row_start, w)` in each word, from `first_row` on.
template <class WordAt>
BitGrid plane_of_steps(const Planes& planes, Index first_row, const WordAt& word_at) {
  BitGrid plane = BitGrid::uninitialised(planes.rows, planes.cols);
  std::fill_n(plane.row(0), std::min(first_row, planes.rows) * planes.words, 0);
  for (Index row = first_row; row < planes.rows; ++row) {
    Word* words = plane.row(row);
    for (Index w = 0; w < planes.words; ++w) words[w] = word_at(row * planes.words, w);
    note_work(planes.words);
  }
  return plane;
}

}  // namespace

StepPlanes::StepPlanes(const Ground& ground) {
  const Planes planes = ground.planes();
  west_ = plane_of_steps(planes, 0, [&](Index start, Index w) { return planes.joined_left(start, w); });
  north_ = plane_of_steps(planes, 1, [&](Index start, Index w) { return planes.joined_above(start + w); });
  if (!ground.moves().neighbourhood().has_diagonals()) return;
  falling_ = plane_of_steps(planes, 1, [&](Index start, Index w) { return planes.diagonals(start, w).falling; });
  rising_ = plane_of_steps(planes, 1, [&](Index start, Index w) { return planes.diagonals(start, w).rising; });
}

BitGrid StepPlanes::squares() const {
  const Planes shape = Planes::plain(west_, west_);
  const Word *west = west_.row(0), *north = north_.row(0);
  return plane_of_steps(shape, 1, [&](Index start, Index w) {
    return west[start + w] & west[start - shape.words + w] & north[start + w] & from_the_left(north + start, w);
  });
}

}  // namespace gridreach::detail
