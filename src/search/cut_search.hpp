// Finds the articulation points of a connected graph, and the components that remain when each is removed (Hopcroft and
// Tarjan, 1973). The depth-first search uses an explicit stack.
#pragma once

#include <algorithm>
#include <vector>

#include "base/buffer.hpp"
#include "base/notify.hpp"
#include "gridreach/answer.hpp"

namespace gridreach::detail {

/// The components that remain of a region when one of its cells is removed.
template <class Square>
struct Remains {
  Index cells = 0, largest = 0;
  Square sum_squares = 0;

  void add(Index piece) {
    cells += piece;
    largest = std::max(largest, piece);
    sum_squares += static_cast<Square>(piece) * static_cast<Square>(piece);
  }
};

/// A Graph has the types `Id` (a signed integer) and `Square`, and these functions:
/// - `take_edge(v)`: returns the other end of the next unused edge of v, or -1;
/// - `size(v)`: returns how many cells v represents;
/// - `order(v)`: returns a reference to an Id, initially 0, in which the search stores the preorder number;
/// - `finish(v, remains)`: is called once for each v, with the components that remain without v.
template <class Graph>
class CutSearch {
 public:
  using Id = typename Graph::Id;

  /// No connected component of the graph may have more than `most_vertices`.
  explicit CutSearch(Index most_vertices) : path_(make_buffer<Visit>(most_vertices)) {}

  /// Searches the connected component of `root`, which has `total` cells.
  void search(Graph& graph, Id root, Index total) {
    Visit* depth = path_.get();
    Id cells_seen = 0;
    const auto enter = [&](Id vertex) {
      graph.order(vertex) = cells_seen + 1;
      cells_seen += graph.size(vertex);
      return Visit{vertex, graph.order(vertex)};
    };
    for (Visit here = enter(root);;) {
      if (const Id next = graph.take_edge(here.vertex); next >= 0) {
        if (graph.order(next) != 0) {
          here.low_link = std::min(here.low_link, graph.order(next));
        } else {
          *depth++ = here;
          here = enter(next);
          if (cells_seen % 4096 == 0) note_work(1 << 14);
        }
        continue;
      }
      const Id cells_below = cells_seen - graph.order(here.vertex) + 1;
      graph.finish(here.vertex, take_remains(here.vertex, total - graph.size(here.vertex)));
      if (depth == path_.get()) return;
      Visit parent = *--depth;
      if (here.low_link >= graph.order(parent.vertex)) hanging_.push_back({parent.vertex, cells_below});
      parent.low_link = std::min(parent.low_link, here.low_link);
      here = parent;
    }
  }

 private:
  struct Visit {
    Id vertex;
    Id low_link;  // the low-link: the least order that an edge from its subtree leads to
  };
  // A subtree that is connected to the rest only through `from`, a vertex on the current path.
  struct Hanging {
    Id from, cells;
  };

  // The result is empty if removing the vertex separates no subtree.
  Remains<typename Graph::Square> take_remains(Id vertex, Index others) {
    Remains<typename Graph::Square> remains;
    for (; !hanging_.empty() && hanging_.back().from == vertex; hanging_.pop_back()) remains.add(hanging_.back().cells);
    if (remains.cells > 0) remains.add(others - remains.cells);
    return remains;
  }

  Buffer<Visit> path_;
  std::vector<Hanging> hanging_;
};

}  // namespace gridreach::detail
