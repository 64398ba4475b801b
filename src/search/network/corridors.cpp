// The extra cost of a cell v for the link from a to b is d_a(v) + d_b(v) - cost(a, b), and its answer is the least over
// all links. Each source's search covers only the cells where one of its links can give that least value:
// - The extra cost must not exceed `max_extra`, which a LinkFilter tests.
// - With p(v) the cost from the nearest path, the answer is at most 2 p(v), which is a detour out and back.
//   And d_b(v) is at least p(v) less the greatest p in b.
// Both conditions hold at every cell of a shortest path from a to a cell that meets them. If b has been searched
// already, its costs give a much better lower bound on d_b(v).
//
// The sources are taken from top to bottom, and a source's costs are held until all its links are done. If that takes
// too much memory, the remaining links wait for another pass.
#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>
#include "base/allowance.hpp"
#include "base/grid.hpp"
#include "base/groups.hpp"
#include "base/threads.hpp"
#include "search/network/patch_network.hpp"
#include "search/network/tile_sums.hpp"

namespace gridreach::detail {
namespace {

struct FieldWithMinima : CostField {
  std::vector<double> least{};  // by tile
  double by_paths = 0;          // a cost is sure to be exact only up to this, plus the cost from the paths
};

// The least cost from any cell of any link's path.
LeastCosts costs_from_paths(const PatchNetwork& network) {
  BitGrid on_paths(network.graph().rows(), network.graph().cols(), false);
  for (Index link = 0; link < std::ssize(network.links()); ++link) {
    const std::vector<Pos> path = network.path(link);
    for (const Pos at : path) on_paths.set(at);
    note_work(std::ssize(path));
  }
  SourceRuns cells;
  on_paths.for_each([&](Pos at) { cells.add(at, 1); });
  return find_least_costs(network.graph(), cells, HUGE_VAL, network.threads());
}

class CorridorFinder {
 public:
  CorridorFinder(const PatchNetwork& network, double max_extra)
      : network_(network),
        graph_(network.graph()),
        layout_(graph_),
        max_extra_(max_extra),
        from_paths_(costs_from_paths(network)),
        extra_(uninitialised_grid(graph_.rows(), graph_.cols(), Grid::Type::float64)),
        most_in_tile_(layout_.ids()),
        is_done_(network.links().size()) {
    std::fill_n(static_cast<double*>(row_of(extra_, 0)), graph_.cells(), HUGE_VAL);
    bound_tiles();
    Groups<Index>::Pairs ends;
    for (Index i = 0; i < std::ssize(network.links()); ++i) {
      for (const std::int32_t end : {network.links()[i].from, network.links()[i].to})
        ends.emplace_back(network.index_of(end), i);
    }
    links_of_ = {std::ssize(network.numbers()), ends};
    for (Index source = 0; source < links_of_.size(); ++source) {
      links_left_.push_back(std::ssize(links_of_[source]));
      double& farthest = farthest_from_paths_.emplace_back();
      network.patch(source).for_each([&](Pos at, std::int32_t) { farthest = std::max(farthest, cost_from_paths(at)); });
    }
  }

  Grid run() && {
    const std::vector<Index> order = network_.in_scan_order();
    const double most_bytes = most_search_bytes() / 4;
    while (links_done_ < std::ssize(is_done_)) {
      auto next = order.begin();
      work_together(network_.threads(), [&] {
        PatchSearch search(graph_);
        LinkFilter filter(network_.zones());
        Stage stage("finding corridors");
        for (std::unique_lock lock(mutex_); next != order.end();) {
          const Index source = *next++;
          const bool may_be_held = bytes_held_ < most_bytes;
          const std::vector<Partner> held = partners_of(source);
          if (links_left_[source] == 0 || (!may_be_held && held.empty())) continue;
          const auto done = static_cast<double>(links_done_);
          lock.unlock();
          stage.advance(done, static_cast<double>(is_done_.size()));
          add_source(source, field_of(source, held, search, filter), may_be_held);
          lock.lock();
        }
      });
      held_.clear();
      bytes_held_ = 0;
    }
    return extra_;
  }

 private:
  using Field = std::shared_ptr<const FieldWithMinima>;
  struct Partner {
    Index link, source;
    Field field;
  };

  [[nodiscard]] double cost_from_paths(Pos at) const { return from_paths_.of(graph_.node_of(at)); }
  [[nodiscard]] Index other_end(Index link, Index source) const {
    const PatchLink& ends = network_.links()[link];
    return network_.index_of(ends.from == network_.numbers()[source] ? ends.to : ends.from);
  }

  void bound_tiles() {
    for (Index row = 0; row < graph_.rows(); ++row) {
      for (Index col = 0; col < graph_.cols(); ++col) {
        double& most = most_in_tile_[layout_.owner({row, col})];
        if (network_.zones().is_reached({row, col}))
          most = std::max(most, std::min(2 * cost_from_paths({row, col}), max_extra_));
      }
    }
  }

  // The unfinished links whose other end is held.
  [[nodiscard]] std::vector<Partner> partners_of(Index source) const {
    std::vector<Partner> partners;
    for (const Index link : links_of_[source]) {
      const auto other = held_.find(other_end(link, source));
      if (other != held_.end() && !is_done_[link]) partners.push_back({link, other->first, other->second});
    }
    return partners;
  }

  [[nodiscard]] Field field_of(Index source, const std::vector<Partner>& held, PatchSearch& search,
                               LinkFilter& filter) const {
    std::vector<LinkFilter::Target> others;
    double limit = 0, by_paths = 0;
    auto next_held = held.begin();
    for (const Index link : links_of_[source]) {
      const double cost = network_.links()[link].cost;
      limit = std::max(limit, cost + max_extra_);
      by_paths = std::max(by_paths, cost + farthest_from_paths_[other_end(link, source)]);
      if (next_held != held.end() && next_held->link == link)
        ++next_held;
      else
        others.push_back({other_end(link, source), cost + max_extra_});
    }
    filter.set_targets(std::move(others));
    search.start(network_.patch(source), [&](Pos at, double cost) {
      const auto is_in_corridor = [&](const Partner& partner) {
        const double* cells = partner.field->cells_of(layout_.owner(at));
        const double onward = std::min(cells != nullptr ? cells[TileLayout<double>::cell_in_owner(at)] : HUGE_VAL,
                                       partner.field->by_paths + cost_from_paths(at));
        return cost + onward <= with_slack(network_.links()[partner.link].cost + max_extra_);
      };
      return cost <= with_slack(by_paths + cost_from_paths(at)) &&
             (filter.accepts(at, cost) || std::ranges::any_of(held, is_in_corridor));
    });
    search.run_to(with_slack(limit));
    const auto field =
        std::make_shared<FieldWithMinima>(FieldWithMinima{search.take_field(search.tiles_reached()), {}, by_paths});
    for (const FoundTile& tile : field->tiles) field->least.push_back(least_in_tile(tile.cells->values.data()));
    return field;
  }

  void add_source(Index source, const Field& own, bool may_be_held) {
    std::unique_lock lock(mutex_);
    const std::vector<Partner> partners = partners_of(source);
    for (const Partner& partner : partners) {
      is_done_[partner.link] = true;
      ++links_done_;
      --links_left_[source];
      if (--links_left_[partner.source] > 0) continue;
      held_.erase(partner.source);
      bytes_held_ -= partner.field->bytes();
    }
    if (may_be_held && links_left_[source] > 0) {
      held_[source] = own;
      bytes_held_ += own->bytes();
    }
    lock.unlock();
    for (const Partner& partner : partners) add_link(*own, *partner.field, network_.links()[partner.link].cost);
  }

  void add_link(const FieldWithMinima& one, const FieldWithMinima& other, double cost) {
    for (std::size_t i = 0, j = 0; i < one.tiles.size(); ++i) {
      const TileId tile = one.tiles[i].id;
      while (j < other.tiles.size() && other.tiles[j].id < tile) ++j;
      if (j == other.tiles.size()) return;
      if (other.tiles[j].id == tile && one.least[i] + other.least[j] <= with_slack(cost + most_in_tile_[tile]))
        add_tile(tile, one.tiles[i].cells->values.data(), other.tiles[j].cells->values.data(), cost);
    }
  }

  void add_tile(TileId tile, const double* one, const double* other, double cost) {
    note_work(CostTile::cells / 4);
    const Pos corner = layout_.corner(tile);
    const Index rows = std::min<Index>(CostTile::stride, graph_.rows() - corner.row);
    const Index cols = std::min<Index>(CostTile::stride, graph_.cols() - corner.col);
    const std::scoped_lock lock(tile_locks_[tile % tile_locks_.size()]);
    for (Index row = 0; row < rows; ++row) {
      lower_to_extra_costs(one + row * CostTile::side, other + row * CostTile::side, cols, cost, max_extra_,
                           static_cast<double*>(row_of(extra_, corner.row + row)) + corner.col);
    }
  }

  const PatchNetwork& network_;
  const MoveGraph& graph_;
  TileLayout<double> layout_;
  double max_extra_;
  LeastCosts from_paths_;
  Grid extra_;
  std::vector<double> most_in_tile_;         // by tile: no cell's answer is above this
  Groups<Index> links_of_;                   // by source, like the next
  std::vector<double> farthest_from_paths_;  // over the source's cells
  std::array<SpinLock, 256> tile_locks_;

  std::mutex mutex_;  // guards the rest
  std::vector<bool> is_done_;
  std::vector<Index> links_left_;
  Index links_done_ = 0;
  std::map<Index, Field> held_;
  double bytes_held_ = 0;
};

}  // namespace

Grid find_corridors(const PatchNetwork& network, double max_extra) { return CorridorFinder(network, max_extra).run(); }

}  // namespace gridreach::detail
