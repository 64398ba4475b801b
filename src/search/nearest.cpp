// Each source, in order of its number, claims all unclaimed nodes that it reaches by tight moves. The flood takes a
// square of 8 x 8 cells at a time, as one word.
#include "search/nearest.hpp"
#include <algorithm>
#include <cmath>
#include <deque>
#include "base/grid.hpp"
#include "base/notify.hpp"
#include "base/threads.hpp"
#include "search/tight_steps.hpp"

namespace gridreach::detail {
namespace {

constexpr Word first_column = 0x0101010101010101, last_column = first_column << 7;

class ZoneFlood {
 public:
  ZoneFlood(const MoveGraph& graph, const LeastCosts& costs, int threads, Nearest& nearest)
      : graph_(graph),
        costs_(costs),
        nearest_(nearest),
        across_(divide_up(graph.cols(), square_side)),
        tight_(find_tight_steps(graph, costs, threads)),
        squares_(divide_up(graph.rows(), square_side) * across_) {
    for (const Arc& arc : graph.arcs()) {
      if (graph.is_landing(arc.from)) break;
      const Pos at = graph.position(arc.from);
      squares_[square_of(at)].with_arcs |= bit_of(at);
    }
  }

  // The sources must come in order of their numbers.
  void add_source(Pos at, std::int32_t number) {
    if (number != number_) finish_source();
    number_ = number;
    offer(graph_.start_at(at));
  }

  void finish_source() {
    while (!queue_.empty() || !with_arcs_.empty()) {
      for (; !queue_.empty(); queue_.pop_front()) visit(queue_.front());
      for (const Node from : std::exchange(with_arcs_, {})) {
        for (const Arc& arc : graph_.arcs_from(from)) {
          if (costs_.of(arc.to) < HUGE_VAL && costs_.of(from) + arc.cost == costs_.of(arc.to)) offer(arc.to);
        }
      }
    }
  }

  // Most squares have one owner. So each is filled with its first owner, and the later owners then overwrite theirs.
  void write_grid() {
    for (Index row = 0; row < graph_.rows(); ++row) {
      note_work(across_);
      auto* const numbers = static_cast<std::int32_t*>(row_of(nearest_.grid, row));
      const Square* const squares = &squares_[row / square_side * across_];
      for (Index i = 0; i < across_; ++i) {
        const Word claimed = squares[i].claimed >> (row % square_side * square_side) & 255;
        const std::int32_t owner = squares[i].first_owner;
        if (claimed == 255) {
          std::fill_n(numbers + i * square_side, square_side, owner);
          continue;
        }
        for (Index bit = 0; bit < std::min<Index>(square_side, graph_.cols() - i * square_side); ++bit)
          numbers[i * square_side + bit] = owner & -static_cast<std::int32_t>(claimed >> bit & 1);
      }
    }
    auto* const numbers = static_cast<std::int32_t*>(row_of(nearest_.grid, 0));
    for (const LaterClaim& claim : later_claims_)
      for_each_node(claim.square, claim.cells, [&](Node node) { numbers[node] = claim.number; });
  }

 private:
  struct Square {
    Word claimed = 0, offered = 0, with_arcs = 0;
    std::int32_t first_owner = 0;
  };
  struct LaterClaim {
    Index square;
    Word cells;
    std::int32_t number;
  };

  template <class Visit>
  void for_each_node(Index square, Word cells, const Visit& visit) const {
    const Node corner = graph_.node_of({square / across_ * square_side, square % across_ * square_side});
    for_each_bit(cells, [&](int bit) { visit(corner + bit / square_side * graph_.cols() + bit % square_side); });
  }

  [[nodiscard]] Index square_of(Pos at) const { return at.row / square_side * across_ + at.col / square_side; }
  static Word bit_of(Pos at) { return Word{1} << (at.row % square_side * square_side + at.col % square_side); }

  void offer(Node node) {
    if (!graph_.is_landing(node)) return offer(square_of(graph_.position(node)), bit_of(graph_.position(node)));
    if (std::int32_t& owner = nearest_.landings[node - graph_.cells()]; owner == 0) {
      owner = number_;
      with_arcs_.push_back(node);
    }
  }

  // No tight step leaves the map, so `index` is valid unless `cells` is empty.
  void offer(Index index, Word cells) {
    if (cells == 0) return;
    Square& square = squares_[index];
    cells &= ~square.claimed;
    if (cells != 0 && square.offered == 0) {
      queue_.push_back(index);
      __builtin_prefetch(&tight_[index]);
    }
    square.offered |= cells;
  }

  void visit(Index index) {
    note_work(64);
    Square& square = squares_[index];
    const TightSteps& tight = tight_[index];
    Word cells = 0, up = 0, down = 0, left = 0, right = 0;
    for (Word more = std::exchange(square.offered, 0); more != cells;) {
      cells = more;
      // The steps to each side, already moved one row up or down.
      right = (cells & tight[kEast]) | (cells & tight[kNorthEast]) >> 8 | (cells & tight[kSouthEast]) << 8;
      left = (cells & tight[kWest]) | (cells & tight[kNorthWest]) >> 8 | (cells & tight[kSouthWest]) << 8;
      up = cells & tight[kNorth];
      down = cells & tight[kSouth];
      more |= ((right & ~last_column) << 1 | (left & ~first_column) >> 1 | up >> 8 | down << 8) & ~square.claimed;
    }
    square.claimed |= cells;
    offer(index + 1, (right & last_column) >> 7);
    offer(index - 1, (left & first_column) << 7);
    const auto offer_to_row = [&](Index middle, Word straight, Word to_right, Word to_left) {
      offer(middle, straight | (to_right & ~last_column) << 1 | (to_left & ~first_column) >> 1);
      offer(middle + 1, (to_right & last_column) >> 7);
      offer(middle - 1, (to_left & first_column) << 7);
    };
    offer_to_row(index - across_, up << 56, (cells & tight[kNorthEast]) << 56, (cells & tight[kNorthWest]) << 56);
    offer_to_row(index + across_, down >> 56, (cells & tight[kSouthEast]) >> 56, (cells & tight[kSouthWest]) >> 56);
    if (square.first_owner == 0) square.first_owner = number_;
    if (square.first_owner != number_) later_claims_.push_back({index, cells, number_});
    if ((cells & square.with_arcs) != 0)
      for_each_node(index, cells & square.with_arcs, [&](Node node) { with_arcs_.push_back(node); });
  }

  const MoveGraph& graph_;
  const LeastCosts& costs_;
  Nearest& nearest_;
  Index across_;
  Buffer<TightSteps> tight_;
  std::vector<Square> squares_;
  std::deque<LaterClaim> later_claims_;
  std::deque<Index> queue_;
  std::vector<Node> with_arcs_;  // claimed nodes whose arcs have not been followed
  std::int32_t number_ = 0;
};

}  // namespace

Nearest find_nearest(const MoveGraph& graph, const LeastCosts& costs, const SourceRuns& sources, int threads) {
  Nearest nearest{uninitialised_grid(graph.rows(), graph.cols(), Grid::Type::int32),
                  std::vector<std::int32_t>(costs.landings.size())};
  if (sources.has_one_number()) {
    const auto owner = [number = sources.greatest_number()](double cost) { return cost < HUGE_VAL ? number : 0; };
    std::ranges::transform(costs.grid.values<double>(), static_cast<std::int32_t*>(row_of(nearest.grid, 0)), owner);
    std::ranges::transform(costs.landings, nearest.landings.begin(), owner);
    return nearest;
  }
  ZoneFlood flood(graph, costs, threads, nearest);
  sources.in_order_of_number().for_each([&](Pos at, std::int32_t number) { flood.add_source(at, number); });
  flood.finish_source();
  flood.write_grid();
  return nearest;
}

}  // namespace gridreach::detail
