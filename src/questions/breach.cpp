// For each wall, 1 + the sizes of the distinct regions that open toward it: label once, then look around every wall.
#include "gridreach/breach.hpp"

#include <mutex>

#include "kernels/labelling.hpp"

#include "kernels/wall_ranking.hpp"
#include "questions/insights.hpp"
#include "questions/key_ring.hpp"

namespace gridreach {

using namespace detail;

namespace {

// A link that ends in a wall would work if the wall became floor.
WallLinks links_into_walls(const Labelling& labelling) {
  const Planes& planes = labelling.ground().planes();
  WallLinks links;
  const auto add = [&](Pos end, Pos other_end) {
    const Region region = labelling.region_at(other_end);
    if (region.label != 0 && !test_bit(planes.not_wall + end.row * planes.words, end.col)) links.emplace(end, region);
  };
  for (const Link& link : labelling.ground().links()) {
    add(link.from, link.to);
    add(link.to, link.from);
  }
  return links;
}

// Calls `task(scan)` with a scan of each strip, in parallel.
template <class Task>
void scan_walls(const Labelling& labelling, int connectivity, const Task& task) {
  const WallLinks links = links_into_walls(labelling);
  labelling.for_each_strip("judging walls", [&](const FinishedPiece& strip) {
    WallScan scan(strip, connectivity, links);
    task(scan);
  });
}

Grid score_grid(const Labelling& labelling, int connectivity, Score score) {
  const Grid scores =
      unwritten_grid(labelling.rows(), labelling.cols(), score_type(score, labelling.rows() * labelling.cols()));
  scan_walls(labelling, connectivity, [&](WallScan& scan) {
    while (scan.next_row()) scan.write(score, scores.type(), row_of(scores, scan.position(0).row));
  });
  return scores;
}

}  // namespace

Breach breach(const Map& map, const BreachOptions& options) {
  Breach answer(map, options.connectivity);
  if (options.joined) require_room_for_grid(map);
  answer.labelling_ =
      std::make_shared<Labelling>(ground_with(map, options.have), options.connectivity, options.threads, true);
  const Labelling& labelling = *answer.labelling_;
  answer.walls_ = count_walls(labelling.ground().planes());
  if (options.joined) answer.joined_ = score_grid(labelling, options.connectivity, Score::joined);
  return answer;
}

Grid Breach::gain() const { return score_grid(*labelling_, connectivity(), Score::gain); }

WallSets detail::wall_sets(const Breach& breach) {
  const Labelling& labelling = AnswerAccess::labelling(breach);
  Buffer<std::int32_t> cells =
      labelling.paint<std::int32_t>([](Index label) { return std::min<Index>(label, INT32_MAX); });
  WallSets found;
  std::map<std::vector<Index>, std::int32_t> places;
  const WallLinks links = links_into_walls(labelling);
  // One strip after another, so that the sets are numbered alike on any number of threads.
  for (const FinishedPiece& strip : labelling.strips()) {
    std::vector<Index> labels;
    auto last = places.end();
    for (WallScan scan(strip, breach.connectivity(), links); scan.next_row();) {
      scan.for_each_wall([&](Index col) {
        const RegionSet& regions = scan.around(col);
        labels.clear();
        for (const Region& region : regions) labels.push_back(region.label);
        if (last == places.end() || last->first != labels) last = places.try_emplace(labels, places.size()).first;
        if (found.sets.size() < places.size()) found.sets.push_back(regions);
        cells[scan.position(col).row * labelling.cols() + col] = last->second;
      });
    }
  }
  found.grid = to_grid(std::move(cells), labelling.rows(), labelling.cols());
  return found;
}

std::vector<Wall> Breach::top(Index count, Score score) const {
  WallRanking best(count, score);
  std::mutex mutex;
  scan_walls(*labelling_, connectivity(), [&](WallScan& scan) {
    WallRanking best_of_strip(count, score);
    while (count > 0 && scan.next_row()) best_of_strip.add_row(scan);
    const std::scoped_lock lock(mutex);
    best.add(best_of_strip);
  });
  return best.walls();
}

}  // namespace gridreach
