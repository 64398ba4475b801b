// Tarjan's algorithm, with an explicit stack instead of recursion.
#include "base/components.hpp"

#include <algorithm>

namespace gridreach::detail {

std::vector<Index> strong_components(const Groups<>& arcs, const std::function<bool(Index)>& admits) {
  struct Frame {
    Index vertex;
    std::size_t arcs_tried;
    Index lowlink;  // the lowlink: the earliest discovery time that it is known to reach among unassigned vertices
  };
  std::vector<Index> component(arcs.size(), -1), discovery(arcs.size(), -1), unassigned;
  std::vector<Frame> frames;
  Index discovered = 0, components = 0;
  const auto enter = [&](Index vertex) {
    discovery[vertex] = discovered++;
    unassigned.push_back(vertex);
    frames.push_back({vertex, 0, discovery[vertex]});
  };
  const auto leave = [&] {
    const Frame done = frames.back();
    frames.pop_back();
    if (done.lowlink < discovery[done.vertex]) {
      frames.back().lowlink = std::min(frames.back().lowlink, done.lowlink);
      return;
    }
    for (; component[done.vertex] < 0; unassigned.pop_back()) component[unassigned.back()] = components;
    ++components;
  };
  for (Index root = 0; root < arcs.size(); ++root) {
    if (discovery[root] < 0 && admits(root)) enter(root);
    while (!frames.empty()) {
      note_work(1);
      Frame& frame = frames.back();
      if (frame.arcs_tried == arcs[frame.vertex].size()) {
        leave();
        continue;
      }
      const Index next = arcs[frame.vertex][frame.arcs_tried++];
      if (discovery[next] >= 0 && component[next] < 0) frame.lowlink = std::min(frame.lowlink, discovery[next]);
      if (discovery[next] < 0 && admits(next)) enter(next);
    }
  }
  return component;
}

}  // namespace gridreach::detail
