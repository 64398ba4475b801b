#include "base/assignment.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "base/notify.hpp"

namespace gridreach::detail {
namespace {

struct Worker {
  std::int64_t potential = 0, distance = 0;
  Index task = -1;       // that it has now
  Index previous = -1;   // the worker whose task it would take over, or -1 for the new task
  bool is_done = false;  // its distance is final
};

// Dijkstra's search from a new task, over the reduced costs. Returns the first free worker that it reaches.
Index nearest_free_worker(std::span<const std::int64_t> costs, Index tasks, Index task, std::span<Worker> workers) {
  for (Worker& worker : workers) worker = {worker.potential, INT64_MAX, worker.task};
  std::int64_t offset = 0;
  for (Index last = -1;;) {
    Index nearest = -1;
    for (Index i = 0; i < std::ssize(workers); ++i) {
      Worker& worker = workers[i];
      if (worker.is_done) continue;
      if (const std::int64_t distance = offset + costs[i * tasks + task] - worker.potential; distance < worker.distance)
        std::tie(worker.distance, worker.previous) = std::pair(distance, last);
      if (nearest < 0 || std::pair(worker.distance, worker.task >= 0) <
                             std::pair(workers[nearest].distance, workers[nearest].task >= 0))
        nearest = i;
    }
    note_work(std::ssize(workers));
    Worker& found = workers[last = nearest];
    if (found.task < 0) return nearest;
    found.is_done = true;
    task = found.task;
    offset = found.distance - (costs[nearest * tasks + task] - found.potential);
  }
}

}  // namespace

std::int64_t cheapest_assignment(std::span<const std::int64_t> costs, Index tasks) {
  if (tasks == 0) return 0;
  static thread_local std::vector<Worker> workers;
  workers.assign(costs.size() / tasks, {});
  for (Index task = 0; task < tasks; ++task) {
    Index free = nearest_free_worker(costs, tasks, task, workers);
    for (Worker& worker : workers) {
      if (worker.is_done) worker.potential += worker.distance - workers[free].distance;
    }
    for (; workers[free].previous >= 0; free = workers[free].previous)
      workers[free].task = workers[workers[free].previous].task;
    workers[free].task = task;
  }
  std::int64_t total = 0;
  for (Index i = 0; i < std::ssize(workers); ++i) total += workers[i].task < 0 ? 0 : costs[i * tasks + workers[i].task];
  return total;
}

}  // namespace gridreach::detail
