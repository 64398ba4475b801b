// The shortest walk with up to K broken walls, as it is usually written: a queue over (cell, breaks used).
#include <cstdint>
#include <vector>

// Positions are indices into the grid, which has a border of 2s round its 1s (open) and 0s (walls).
extern "C" int queue_route(const std::uint8_t* grid, int cells, int width, int from, int to, int breaks) {
  struct State {
    int cell, used;
  };
  std::vector<std::uint8_t> seen(static_cast<std::size_t>(cells) * (breaks + 1));
  std::vector<State> level{{from, 0}}, next;
  seen[from * (breaks + 1)] = 1;
  for (int steps = 0; !level.empty(); ++steps, level.swap(next), next.clear()) {
    for (const State state : level) {
      if (state.cell == to) return steps;
      for (const int cell : {state.cell - width, state.cell - 1, state.cell + 1, state.cell + width}) {
        const int used = state.used + (grid[cell] == 0 ? 1 : 0);
        if (grid[cell] == 2 || used > breaks || seen[cell * (breaks + 1) + used] != 0) continue;
        seen[cell * (breaks + 1) + used] = 1;
        next.push_back({cell, used});
      }
    }
  }
  return -1;
}
