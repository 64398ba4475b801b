#include "label/labelling.hpp"

#include <algorithm>
#include <utility>

#include <mutex>
#include "base/threads.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

Labelling::Labelling(Ground ground, int threads, Halos halos, Wrap wrap)
    : ground_(std::move(ground)), threads_(share_count(threads, rows() * cols())), wrap_(wrap) {
  if (rows() * cols() == 0) return;
  strip_rows_ = rows_per_strip(rows(), cols(), threads_);
  const Index strips = divide_up(rows(), strip_rows_);
  strips_.resize(strips);

  if (strips == 1 && ground_.moves().link_moves().empty() &&
      wrap == Wrap::none) {  // skips the merge, whose overhead matters on a small map
    FinishedPiece& whole = strips_[0];
    whole.piece = Piece(ground_.planes(), neighbourhood());
    count_ = whole.piece.count();
    return;
  }

  parallel_for("labelling", strips, threads_, [&](Index i) {
    FinishedPiece& strip = strips_[i];
    const Index first = strip.corner.row = i * strip_rows_;
    strip.piece = Piece(ground_.planes().strip(first, std::min(strip_rows_, rows() - first)), neighbourhood());
  });
  const Merge merge = merge_strips([](Index, BorderSummary&) {});
  count_ = merge.count();
  constexpr Index regions_worth_threads = 1 << 15;
  parallel_for("merging", strips, count_ < regions_worth_threads ? 1 : threads_,
               [&](Index i) { strips_[i].take(merge.outcome(i, halos == Halos::kept)); });
}

Merge Labelling::merge_strips(const std::function<void(Index, BorderSummary&)>& prepare) const {
  const Index strips = std::ssize(strips_);
  std::vector<std::vector<Pos>> ports(strips);
  const auto add_port = [&](Pos at) {
    const Index strip = at.row / strip_rows_;
    ports[strip].push_back({at.row % strip_rows_, at.col});
    return Merge::Port{strip, std::ssize(ports[strip]) - 1};
  };
  std::vector<std::pair<Merge::Port, Merge::Port>> links;
  for (const LinkMove& link_move : ground_.moves().link_moves()) {
    if (link_move.from < link_move.to)
      links.emplace_back(add_port(link_move.from), add_port(link_move.to));  // the reverse move is redundant
  }

  constexpr Index seams_worth_threads = 1 << 16;
  std::vector<BorderSummary> summaries(strips);
  parallel_for("merging", strips, strips * cols() < seams_worth_threads ? 1 : threads_, [&](Index i) {
    summaries[i] = summarise(strips_[i].piece, seams_of_strip(i == 0, i + 1 == strips, wrap_), ports[i]);
    prepare(i, summaries[i]);
  });
  return {std::move(summaries), 1, neighbourhood(), links, wrap_};
}

std::vector<Index> Labelling::sizes() const {
  std::vector<Index> sizes(count_ + 1);
  for (const FinishedPiece& strip : strips_) {
    for (LocalId id = 1; id <= strip.piece.count(); ++id) sizes[strip.region(id).label] = strip.region(id).size;
  }
  return sizes;
}

std::vector<GroundArea::Sum> Labelling::areas() const {
  const std::optional<GroundArea> area = true_areas(origin_of(ground_.moves().map()).georeference);
  if (!area) return {};
  std::vector<GroundArea::Sum> areas(count_ + 1);
  std::mutex mutex;
  for_each_strip("measuring", [&](const FinishedPiece& strip) {
    const std::vector<GroundArea::Sum> own = areas_in(strip.piece, strip.corner, area);
    const std::scoped_lock lock(mutex);
    for (LocalId id = 1; id <= strip.piece.count(); ++id) areas[strip.region(id).label] += own[id];
  });
  return areas;
}

Region Labelling::region_at(Pos at) const {
  const FinishedPiece& strip = strips_.size() == 1 ? strips_[0] : strips_[at.row / strip_rows_];
  return strip.region(strip.piece.region_at({at.row - strip.corner.row, at.col}));
}

void Labelling::for_each_strip(const char* stage, const std::function<void(const FinishedPiece&)>& task) const {
  parallel_for(stage, std::ssize(strips_), threads_, [&](Index i) { task(strips_[i]); });
}

}  // namespace gridreach::detail
