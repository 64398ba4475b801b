// Articulation points as a careful programmer would find them: one iterative depth-first search over a padded grid,
// with the size of each subtree, and then one pass to finish each cell's loss once its region's size is known.
#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace {

struct Frame {
  std::int32_t cell, low, next_side, hanging, largest;
  std::int64_t squares;
};

}  // namespace

/// Uses connectivity 4. `loss` and `cut_off` must be filled with zeros.
extern "C" void cut_search(const std::uint8_t* open, std::int32_t rows, std::int32_t cols, std::int64_t* loss,
                           std::int32_t* cut_off) {
  const std::int32_t width = cols + 2;
  std::vector<std::int32_t> order(static_cast<std::size_t>(rows + 2) * width, -1), members;
  for (std::int32_t row = 0; row < rows; ++row) {
    for (std::int32_t col = 0; col < cols; ++col)
      order[(row + 1) * width + col + 1] = open[row * cols + col] != 0 ? 0 : -1;
  }
  const std::array<std::int32_t, 4> sides{1, -1, width, -width};
  const auto unpadded = [&](std::int32_t cell) { return (cell / width - 1) * cols + cell % width - 1; };
  std::vector<Frame> stack, cuts;
  for (std::vector<Frame>* frames : {&stack, &cuts}) frames->reserve(order.size());
  members.reserve(order.size());
  for (std::int32_t root = 0; root < std::ssize(order); ++root) {
    if (order[root] != 0) continue;
    std::int32_t seen = order[root] = 1;
    members.assign(1, root);
    cuts.clear();
    for (stack.push_back({root, 1, 0, 0, 0, 0}); !stack.empty();) {
      Frame& top = stack.back();
      if (top.next_side < 4) {
        const std::int32_t next = top.cell + sides[top.next_side++];
        if (order[next] > 0) top.low = std::min(top.low, order[next]);
        if (order[next] != 0) continue;
        order[next] = ++seen;
        members.push_back(next);
        stack.push_back({next, seen, 0, 0, 0, 0});
        continue;
      }
      const Frame done = top;
      stack.pop_back();
      if (done.hanging > 0) cuts.push_back(done);
      if (stack.empty()) break;
      Frame& parent = stack.back();
      parent.low = std::min(parent.low, done.low);
      if (done.low < order[parent.cell]) continue;
      const std::int32_t size = seen - order[done.cell] + 1;
      parent.hanging += size;
      parent.largest = std::max(parent.largest, size);
      parent.squares += std::int64_t{size} * size;
    }
    for (const std::int32_t cell : members) loss[unpadded(cell)] = 2 * std::int64_t{seen} - 1;
    for (const Frame& cut : cuts) {
      const std::int32_t rest = seen - 1 - cut.hanging;
      loss[unpadded(cut.cell)] = std::int64_t{seen} * seen - cut.squares - std::int64_t{rest} * rest;
      cut_off[unpadded(cut.cell)] = seen - 1 - std::max(cut.largest, rest);
    }
  }
}
