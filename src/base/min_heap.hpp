// A priority queue that returns its smallest entry first.
#pragma once

#include <functional>
#include <queue>
#include <vector>

namespace gridreach::detail {

template <class T, class Container = std::vector<T>>
using MinHeap = std::priority_queue<T, Container, std::greater<>>;

}  // namespace gridreach::detail
