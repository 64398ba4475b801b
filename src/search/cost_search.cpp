#include "search/cost_search.hpp"

#include <deque>
#include <set>

#include "base/grid.hpp"
#include "base/notify.hpp"
#include "search/tight_moves.hpp"
#include "search/tile_scheduler.hpp"
#include "search/tiles_in_output.hpp"

namespace gridreach::detail {
namespace {

using CostLayout = TileLayout<double>;

// A ring buffer with the cells of the most recently allocated tiles. It is large enough for a frontier of any usual
// shape, and for the tiles just behind it.
class FrontierTileCache final : public TileStorage<double> {
 public:
  explicit FrontierTileCache(const CostLayout& layout)
      : most_slots_(64 + std::min(8 * (layout.down + layout.across), layout.down * layout.across / 8)) {}

  Given give(TileId /*tile*/, TileRecord<double>& record) override {
    Slot& slot = std::ssize(slots_) < most_slots_ ? slots_.emplace_back() : slots_[next_++ % most_slots_];
    if (slot.holder != nullptr) slot.holder->cells = nullptr;
    slot.holder = &record;
    return {slot.cells.data()};
  }

 private:
  struct Slot {
    alignas(64) std::array<double, CostTile::cells> cells;
    TileRecord<double>* holder = nullptr;
  };
  std::deque<Slot> slots_;
  Index most_slots_, next_ = 0;
};

struct StorageForAll final : TileStorage<double>, TilesInOutput<double, double> {
  using TilesInOutput::TilesInOutput;
  Given give(TileId tile, TileRecord<double>& /*record*/) override { return {cells_of(tile)}; }
  [[nodiscard]] const double* prefetch_address(TileId tile) const override { return cells_of(tile); }
};

CostTally write_band(const MoveGraph& graph, TileScheduler<double>& search, Index band, double* answer) {
  const Index top = band * CostTile::stride;
  const Index rows = std::min<Index>(CostTile::stride, graph.rows() - top);
  CostTally tally;
  for (Index col = 0; col < search.layout().across; ++col) {
    const Index left = col * CostTile::stride;
    const Index cols = std::min<Index>(CostTile::side, graph.cols() - left);
    double* first = answer + graph.node_of({top, left});
    note_work(CostTile::cells / 8);
    if (const double* cells = search.cells_of(search.layout().id(band, col))) {
      tally.add(write_costs(cells, search.limit(), {rows, cols}, first, graph.cols()));
    } else {
      for (Index row = 0; row < rows; ++row) std::fill_n(first + row * graph.cols(), cols, HUGE_VAL);
    }
  }
  return tally;
}

}  // namespace

LeastCosts find_least_costs(const MoveGraph& graph, const SourceRuns& sources, double most_cost, int threads) {
  constexpr int most_threads = 8;  // all threads share one lock
  threads = std::min(share_count(threads, graph.cells()), most_threads);
  while (threads > 1 && !StorageForAll(graph, threads).has_low_overhead()) --threads;
  StorageForAll in_answer(graph, threads);
  const bool is_in_answer = in_answer.has_low_overhead();
  FrontierTileCache for_front{CostLayout(graph)};
  Buffer<double> answer = is_in_answer ? in_answer.make_answer() : make_buffer<double>(graph.cells());

  TileScheduler<double> search(graph, is_in_answer ? static_cast<TileStorage<double>&>(in_answer) : for_front, false);
  search.lower_limit(most_cost);
  sources.for_each([&](Pos at, std::int32_t /*number*/) {
    search.add_source(graph.start_at(at));
    note_work(16);
  });
  search.run(threads);

  std::vector<CostTally> tallies(graph.cols() > 0 ? search.layout().down : 0);
  Stage ordering("ordering");
  for (Index first = 0, end = 0; first < std::ssize(tallies); first = end) {
    ordering.advance(static_cast<double>(first), static_cast<double>(tallies.size()));
    end = in_answer.end_of_safe_bands(first);
    parallel_for("ordering", end - first, threads,
                 [&](Index i) { tallies[first + i] = write_band(graph, search, first + i, answer.get()); });
  }
  CostTally all;
  for (const CostTally& tally : tallies) all.add(tally);
  LeastCosts found{
      {to_grid(std::move(answer), graph.rows(), graph.cols()), search.landings()}, all.count, all.greatest};
  std::ranges::replace_if(found.landings, [&](double cost) { return cost > most_cost; }, HUGE_VAL);
  return found;
}

FoundPath find_cheapest_path(const MoveGraph& graph, std::span<const Pos> starts, std::span<const Pos> goals) {
  FrontierTileCache room{CostLayout(graph)};
  TileScheduler<double> search(graph, room, true);
  for (const Pos at : goals) search.add_goal(at);
  for (const Pos at : starts) search.add_source(graph.start_at(at));
  search.run(1);
  const auto cost_of = [&](Node node) {
    if (graph.is_landing(node)) return search.landings()[node - graph.cells()];
    const Pos at = graph.position(node);
    const double* cells = search.cells_of(search.layout().owner(at));
    return cells != nullptr ? cells[CostLayout::cell_in_owner(at)] : HUGE_VAL;
  };
  const auto goal = std::ranges::find_if(goals, [&](Pos at) { return cost_of(graph.node_of(at)) <= search.limit(); });
  if (goal == goals.end()) return {};
  const auto is_start = [&](Node node) {
    return std::ranges::binary_search(starts, graph.position(node)) && node == graph.start_at(graph.position(node));
  };
  std::vector<Pos> path = walk_back(graph.reversed(), graph.node_of(*goal), cost_of, is_start);
  // Where cells cost 0, the path may pass another goal first, so cut it there.
  const std::set<Pos> all_goals(goals.begin(), goals.end());
  path.erase(std::ranges::find_if(path, [&](Pos at) { return all_goals.contains(at); }) + 1, path.end());
  return {std::move(path), search.limit()};
}

}  // namespace gridreach::detail
