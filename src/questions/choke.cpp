// Computes what each open cell's region would lose without that cell, and lists the worst chokepoints.
#include "gridreach/choke.hpp"

#include "base/grid.hpp"
#include "base/pack.hpp"
#include "base/words.hpp"
#include "label/labelling.hpp"
#include "map/key_ring.hpp"
#include "questions/question_scope.hpp"
#include "search/cuts.hpp"

namespace gridreach {

using namespace detail;

namespace {

BitGrid cells_that_cut(const Grid& cut_off) {
  BitGrid cells(cut_off.rows(), cut_off.cols(), false);
  for (Index row = 0; row < cut_off.rows(); ++row) {
    with_numbers(cut_off.type(), row_of(cut_off, row), [&](const auto* numbers) {
      for (Index col = 0; col < cut_off.cols(); ++col)
        cells.row(row)[col >> 6] |= Word{numbers[col] != 0} << (col & 63);
    });
    note_work(cut_off.cols());
  }
  return cells;
}

template <class Number>
Number number_at(const Grid& grid, Pos at) {
  Number number{};
  with_numbers(grid.type(), row_of(grid, at.row),
               [&](const auto* numbers) { number = static_cast<Number>(numbers[at.col]); });
  return number;
}

// Labels the connected components of `cells`. Links do not connect cells here.
Labelling touching_groups(const Ground& ground, const BitGrid& cells, int threads) {
  const Map& map = ground.moves().map();
  BitGrid others(map.rows(), map.cols(), true);
  others.remove(cells);
  const Moves steps(map, ground.moves().neighbourhood(), std::vector<bool>(map.links().size(), false),
                    Moves::OneWayLinks::made_two_way);
  return {Ground(steps, others, threads), threads};
}

}  // namespace

Choke choke(const Map& map, const ChokeOptions& options) {
  Choke answer(map, options.connectivity);
  require_even_cells(origin_of(map), shape_of(map), "choke");
  require_no_wrap(origin_of(map), shape_of(map), options.wrap, "choke");
  require_room_for_grid(map);
  const QuestionScope scope(answer, Reading::mask, options.have);
  answer.threads_ = options.threads;
  answer.ground_ =
      std::make_shared<Ground>(ground_with(map, Neighbourhood(options.connectivity), options.have, options.threads));
  Cuts cuts = find_cuts(*answer.ground_, options.threads);
  answer.loss_ = std::move(cuts.loss);
  answer.cut_off_ = std::move(cuts.cut_off);
  return answer;
}

Index Choke::cut_cells() const {
  const BitGrid cells = cells_that_cut(cut_off_);
  return count_bits(cells.row(0), std::ssize(cells.all()));
}

std::vector<Chokepoint> Choke::top(Index count) const {
  checked_top(count);
  const BitGrid cells = cells_that_cut(cut_off_);
  const Labelling groups = touching_groups(*ground_, cells, threads_);
  std::vector<Chokepoint> worst(groups.count());
  cells.for_each([&](Pos at) {
    const Region group = groups.region_at(at);
    const auto loss = number_at<UInt128>(loss_, at);
    if (loss > worst[group.label - 1].loss)
      worst[group.label - 1] = {at, loss, number_at<Index>(cut_off_, at), group.size - 1};
    note_work(8);
  });
  const auto end = worst.begin() + std::min<Index>(count, std::ssize(worst));
  std::partial_sort(worst.begin(), end, worst.end(), [](const Chokepoint& a, const Chokepoint& b) {
    return a.loss != b.loss ? a.loss > b.loss : a.at < b.at;
  });
  return {worst.begin(), end};
}

}  // namespace gridreach
