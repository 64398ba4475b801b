// A* for the Moving AI benchmarks as a careful programmer writes it: a padded grid, the octile distance, a binary heap
// that breaks ties toward the goal, and no array cleared between searches.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <vector>

namespace {

class OctileSearch {
 public:
  OctileSearch(const std::uint8_t* open, int cells, int width) : open_(open), width_(width), nodes_(cells) {}

  double length(int from, int to) {
    ++search_;
    goal_row_ = to / width_;
    goal_col_ = to % width_;
    heap_.clear();
    for (reach(from, from / width_, from % width_, 0); !heap_.empty();) {
      std::pop_heap(heap_.begin(), heap_.end());
      const Entry next = heap_.back();
      heap_.pop_back();
      if (next.cell == to) return nodes_[to].length;
      if (!nodes_[next.cell].is_closed) expand(next.cell);
    }
    return -1;
  }

 private:
  struct Node {
    double length = 0;
    int search = 0;
    bool is_closed = false;
  };
  struct Entry {
    double bound;
    float length;
    int cell;
    bool operator<(const Entry& other) const {
      return bound != other.bound ? bound > other.bound : length < other.length;
    }
  };

  void reach(int cell, int row, int col, double length) {
    Node& node = nodes_[cell];
    if (node.search == search_ && (node.is_closed || node.length <= length + 1e-9)) return;
    node = {length, search_, false};
    const int down = std::abs(row - goal_row_), across = std::abs(col - goal_col_);
    const double rest = std::max(down, across) + (std::numbers::sqrt2 - 1) * std::min(down, across);
    // Adding and subtracting a large number rounds the bound, so that equal bounds compare equal.
    heap_.push_back({length + rest + 0x1p24 - 0x1p24, static_cast<float>(length), cell});
    std::push_heap(heap_.begin(), heap_.end());
  }

  void expand(int cell) {
    nodes_[cell].is_closed = true;
    const double length = nodes_[cell].length;
    const int row = cell / width_, col = cell % width_;
    for (const int way : {-1, 1}) {
      if (open_[cell + way] != 0) reach(cell + way, row, col + way, length + 1);
      const int beyond = cell + way * width_;
      if (open_[beyond] == 0) continue;
      reach(beyond, row + way, col, length + 1);
      for (const int aside : {-1, 1}) {
        if (open_[cell + aside] != 0 && open_[beyond + aside] != 0)
          reach(beyond + aside, row + way, col + aside, length + std::numbers::sqrt2);
      }
    }
  }

  const std::uint8_t* open_;
  int width_, search_ = 0, goal_row_ = 0, goal_col_ = 0;
  std::vector<Node> nodes_;
  std::vector<Entry> heap_;
};

}  // namespace

// Each pair is two indices into the grid, which has a closed border. No corner is cut. A length is -1 if there is no
// route.
extern "C" void octile_lengths(const std::uint8_t* open, int cells, int width, const int* pairs, int count,
                               double* lengths) {
  OctileSearch search(open, cells, width);
  for (int i = 0; i < count; ++i) lengths[i] = search.length(pairs[2 * i], pairs[2 * i + 1]);
}
