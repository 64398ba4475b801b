// Finds shortest routes on a uniform-cost grid without corner cutting, by jump point search (Harabor and Grastien 2011,
// 2012, 2014).
//
// Among routes of equal length, it follows only those that take each diagonal step as early as possible. Such a route
// turns only just after the end of a wall, at a jump point. So A* needs to store no other cells. The next jump point
// along a row or a column is found 64 cells at a time.
#pragma once

#include <array>
#include <queue>
#include <vector>

#include "search/found_path.hpp"
#include "search/move_graph.hpp"

namespace gridreach::detail {

class JumpPoints {
 public:
  static bool suits(const MoveGraph& graph);

  /// O(cells / 64). The graph must outlive this.
  explicit JumpPoints(const MoveGraph& graph);
  /// The start must be open.
  FoundPath find(Pos start, Pos goal);

 private:
  // A length is stored as counts of steps, so that equal lengths compare exactly equal.
  struct Length {
    std::uint32_t straight, diagonal;
    [[nodiscard]] double value() const;
  };
  // A jump point. Its position is on the map padded with a closed border.
  struct Turn {
    Pos at;
    Length length;
    std::uint32_t previous;
    int direction;  // of the step that entered this cell
  };
  struct Waiting {
    double bound;
    std::uint32_t moves, turn;
    bool operator<(const Waiting& other) const {
      return bound != other.bound ? bound > other.bound : moves < other.moves;
    }
  };

  [[nodiscard]] bool is_open(Pos at, int direction) const { return open_.test(beside(at, direction)); }
  template <int kSide>
  void run_straight(Pos from, Length length, std::uint32_t turn);
  template <int kDiagonal>
  void run_diagonally(Pos from, Length length, std::uint32_t turn);
  template <int kSide>
  void go_on_straight(const Turn& from, std::uint32_t turn);
  void go_on(std::uint32_t turn);
  void offer(const Turn& turn);
  [[nodiscard]] std::uint32_t& turn_at(Pos at) { return turn_at_[at.row * open_.cols() + at.col]; }
  [[nodiscard]] FoundPath path_to(std::uint32_t last) const;

  const MoveGraph& graph_;
  BitGrid open_;
  std::array<BitGrid, 4> stops_;  // by direction: where a scan ends. Those for north and south are transposed.
  BitGrid has_turn_;
  Buffer<std::uint32_t> turn_at_;  // by cell: the index of its best Turn; valid only where has_turn_ is set
  std::vector<Turn> turns_;
  std::vector<Waiting> heap_;
  Pos goal_;
};

}  // namespace gridreach::detail
