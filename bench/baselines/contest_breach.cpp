// Baekjoon 16946 as contestants write it: iostream, a queue flood, and a set for each wall.
#include <iostream>
#include <queue>
#include <set>
#include <string>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int rows = 0, cols = 0;
  std::cin >> rows >> cols;
  std::vector<std::string> grid(rows);
  for (std::string& row : grid) std::cin >> row;

  const auto around = [&](int r, int c, const auto& visit) {
    for (const auto& [y, x] : {std::pair(r - 1, c), std::pair(r + 1, c), std::pair(r, c - 1), std::pair(r, c + 1)}) {
      if (y >= 0 && y < rows && x >= 0 && x < cols && grid[y][x] == '0') visit(y, x);
    }
  };
  std::vector<std::vector<int>> label(rows, std::vector<int>(cols));
  std::vector<int> sizes{0};
  std::queue<std::pair<int, int>> queue;
  const auto claim = [&](int r, int c) {
    if (label[r][c] != 0) return;
    label[r][c] = static_cast<int>(sizes.size()) - 1;
    ++sizes.back();
    queue.emplace(r, c);
  };
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < cols; ++c) {
      if (grid[r][c] != '0' || label[r][c] != 0) continue;
      sizes.push_back(0);
      for (claim(r, c); !queue.empty(); queue.pop()) around(queue.front().first, queue.front().second, claim);
    }
  }
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < cols; ++c) {
      int joined = 0;
      if (grid[r][c] == '1') {
        std::set<int> regions;
        around(r, c, [&](int y, int x) { regions.insert(label[y][x]); });
        joined = 1;
        for (const int region : regions) joined += sizes[region];
      }
      std::cout << joined % 10;
    }
    std::cout << '\n';
  }
}
