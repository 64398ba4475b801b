#include "label/wall_scores.hpp"

#include <mutex>

#include "base/notify.hpp"
#include "map/answer_access.hpp"

namespace gridreach::detail {
namespace {

// A link that ends in a wall would work if the wall became floor.
WallLinks links_into_walls(const Labelling& labelling) {
  const Planes& planes = labelling.ground().planes();
  WallLinks links;
  for (const LinkMove& link_move : labelling.ground().moves().link_moves()) {
    const bool from_wall = !test_bit(planes.not_wall + link_move.from.row * planes.words, link_move.from.col);
    const Region region = labelling.region_at(link_move.to);
    if (from_wall && region.label != 0) links.emplace(link_move.from, region);
  }
  return links;
}

// Calls `task(scan)` with a scan of each strip, in parallel.
template <class Task>
void scan_walls(const Labelling& labelling, const Task& task) {
  const WallLinks links = links_into_walls(labelling);
  labelling.for_each_strip("testing walls", [&](const FinishedPiece& strip) {
    WallScan scan(strip, labelling.neighbourhood(), links);
    task(scan);
  });
}

}  // namespace

Grid score_walls(const Labelling& labelling, Score score) {
  const Grid scores =
      uninitialised_grid(labelling.rows(), labelling.cols(), score_type(score, labelling.rows() * labelling.cols()));
  scan_walls(labelling, [&](WallScan& scan) {
    while (scan.next_row()) scan.write(score, scores.type(), row_of(scores, scan.position(0).row));
  });
  return scores;
}

WallRanking best_walls(const Labelling& labelling, Index count, Score score) {
  WallRanking best(count, score);
  std::mutex mutex;
  scan_walls(labelling, [&](WallScan& scan) {
    WallRanking best_of_strip(count, score);
    while (count > 0 && scan.next_row()) best_of_strip.add_row(scan);
    const std::scoped_lock lock(mutex);
    best.add(best_of_strip);
  });
  return best;
}

WallSets wall_sets(const Breach& breach) {
  const Labelling& labelling = AnswerAccess::labelling(breach);
  Buffer<std::int32_t> cells =
      labelling.paint<std::int32_t>([](Index label) { return label == 0 ? -1 : std::min<Index>(label, INT32_MAX); });
  WallSets found;
  std::map<std::vector<Index>, std::int32_t> set_indices;
  const WallLinks links = links_into_walls(labelling);
  // The strips are scanned in order, so that the numbering of the sets does not depend on the thread count.
  for (const FinishedPiece& strip : labelling.strips()) {
    std::vector<Index> labels;
    auto last = set_indices.end();
    for (WallScan scan(strip, labelling.neighbourhood(), links); scan.next_row();) {
      note_work(labelling.cols());
      scan.for_each_wall([&](Index col) {
        const RegionSet& regions = scan.around(col);
        labels.clear();
        for (const Region& region : regions) labels.push_back(region.label);
        if (last == set_indices.end() || last->first != labels)
          last = set_indices.try_emplace(labels, set_indices.size()).first;
        if (found.sets.size() < set_indices.size()) found.sets.push_back(regions);
        cells[scan.position(col).row * labelling.cols() + col] = last->second;
      });
    }
  }
  found.grid = to_grid(std::move(cells), labelling.rows(), labelling.cols());
  return found;
}

}  // namespace gridreach::detail
