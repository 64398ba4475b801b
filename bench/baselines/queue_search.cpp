// Breadth-first search as a careful programmer writes it: a padded grid, and a queue that never grows.
#include <algorithm>
#include <cstdint>

// `distance` has (rows + 2) * (cols + 2) cells and `queue` rows * cols. Walls end as -2, and unreached cells as -1.
extern "C" void queue_spread(const std::uint8_t* open, int rows, int cols, int source_row, int source_col,
                             std::int32_t* __restrict distance, std::int32_t* __restrict queue) {
  const int width = cols + 2;
  std::fill_n(distance, width, -2);
  std::fill_n(distance + (rows + 1) * width, width, -2);
  for (int r = 0; r < rows; ++r) {
    std::int32_t* row = distance + (r + 1) * width;
    row[0] = row[cols + 1] = -2;
    for (int c = 0; c < cols; ++c) row[c + 1] = open[r * cols + c] != 0 ? -1 : -2;
  }
  std::int32_t* tail = queue;
  distance[*tail++ = (source_row + 1) * width + source_col + 1] = 0;
  for (const std::int32_t* head = queue; head != tail; ++head) {
    const int cell = *head;
    const int next = distance[cell] + 1;
    for (const int to : {cell - width, cell - 1, cell + 1, cell + width}) {
      if (distance[to] == -1) distance[*tail++ = to] = next;
    }
  }
}
