#include "label/seams.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/groups.hpp"
#include "base/union_find.hpp"

namespace gridreach::detail {

namespace {

// Parts count from 1 over all pieces.
template <class T>
void move_to_end(std::vector<T>& of_piece, std::vector<T>& of_all, Index parts) {
  if (of_piece.empty()) return;
  of_all.reserve(parts + 1);
  if (of_all.empty()) of_all.emplace_back();
  of_all.insert(of_all.end(), of_piece.begin(), of_piece.end());
  of_piece = std::vector<T>();
}

}  // namespace

Index BorderSummary::bytes() const {
  constexpr Index fixed = 512, per_row = sizeof(LocalId) + sizeof(Index),
                  per_part = sizeof(Part) + sizeof(Index) + sizeof(Region);
  Index total = fixed + rows * per_row + std::ssize(parts) * per_part;
  total += std::ssize(classes) * Index{sizeof(ClassKey)} + std::ssize(areas) * Index{2 * sizeof(GroundArea::Sum)} +
           std::ssize(measures) * Index{2 * sizeof(Measures)};  // while they are moved
  for (const auto& cells : border) total += std::ssize(cells) * Index{sizeof(BorderCell)};
  return total;
}

void BorderSummary::measure(const PieceMeasures& of_piece) {
  measures.reserve(parts.size());
  for (const Part& part : parts) measures.push_back(of_piece.of(part.region, part.first_row));
}

void BorderSummary::take_areas(const std::vector<GroundArea::Sum>& of_piece) {
  if (of_piece.empty()) return;
  areas.reserve(parts.size());
  for (const Part& part : parts) areas.push_back(of_piece[part.region]);
}

BorderSummary summarise(const Piece& piece, Sides seams, std::span<const Pos> ports) {
  const Planes& planes = piece.planes();
  BorderSummary summary;
  summary.rows = planes.rows;
  summary.cols = planes.cols;
  const LocalId* above = piece.runs().regions_above.get();
  summary.regions_above.assign(above, above + planes.rows + 1);
  if (seams == 0 && ports.empty()) return summary;

  const auto for_each_border_cell = [&](const auto& visit) {
    const std::array<Pos, 4> corner{{{0, 0}, {0, planes.cols - 1}, {planes.rows - 1, 0}, {0, 0}}};
    for (int side = 0; side < 4; ++side) {
      if (((seams >> side) & 1) == 0) continue;
      const bool along_row = side == kNorth || side == kSouth;
      for (Pos at = corner[side]; at.row < planes.rows && at.col < planes.cols; ++(along_row ? at.col : at.row)) {
        visit(side, at);
      }
    }
  };
  std::vector<std::uint32_t> part_of(piece.count() + 1);
  for_each_border_cell([&](int, Pos at) { part_of[piece.region_at(at)] = 1; });
  for (const Pos at : ports) part_of[piece.region_at(at)] = 1;
  part_of[0] = 0;
  summary.parts.reserve(std::ranges::count(part_of, 1U));
  for (int side = 0; side < 4; ++side) {
    if (((seams >> side) & 1) != 0) summary.border[side].reserve(side % 2 == 0 ? planes.cols : planes.rows);
  }
  for (std::uint32_t row = 0; row < planes.rows; ++row) {
    for (LocalId region = above[row] + 1; region <= above[row + 1]; ++region) {
      if (part_of[region] == 0) continue;
      summary.parts.push_back({region, row, static_cast<std::uint32_t>(piece.size(region))});
      part_of[region] = static_cast<std::uint32_t>(summary.parts.size());
    }
  }
  for_each_border_cell([&](int side, Pos at) {
    const Index row = at.row * planes.words;
    summary.border[side].push_back(
        {part_of[piece.region_at(at)], test_bit(planes.side[side] + row, at.col), test_bit(planes.full + row, at.col)});
  });
  for (const Pos at : ports) summary.ports.push_back(part_of[piece.region_at(at)]);
  if (planes.classes == nullptr) return summary;

  summary.classes.resize(summary.parts.size());
  const auto note_class = [&](int, Pos at) {
    if (const std::uint32_t part = part_of[piece.region_at(at)]; part != 0)
      summary.classes[part - 1] = planes.class_at(at);
  };
  for_each_border_cell(note_class);
  for (const Pos at : ports) note_class(0, at);
  return summary;
}

Merge::Merge(std::vector<BorderSummary> summaries, Index across, Neighbourhood neighbourhood,
             std::span<const std::pair<Port, Port>> links, Wrap wrap)
    : summaries_(std::move(summaries)), across_(across), neighbourhood_(neighbourhood) {
  Index parts = 0;
  for (const BorderSummary& summary : summaries_) {
    base_.push_back(parts);
    parts += std::ssize(summary.parts);
  }
  for (BorderSummary& summary : summaries_) {
    move_to_end(summary.classes, classes_, parts);
    move_to_end(summary.measures, measures_, parts);
    move_to_end(summary.areas, areas_, parts);
  }
  if (wraps_cols(wrap) && !measures_.empty() && !areas_.empty()) contacts_.emplace();
  root_.resize(parts + 1);
  std::iota(root_.begin(), root_.end(), 0);
  join_seams(wrap);
  for (const auto& [from, to] : links) {
    const Index a = part_id(from.piece, summaries_[from.piece].ports[from.index]);
    const Index b = part_id(to.piece, summaries_[to.piece].ports[to.index]);
    if (a != 0 && b != 0) join_if_alike(a, b);
  }
  for (Index& root : root_) root = root_[root];
  number_regions();
  if (contacts_) move_parts_together();
  add_up_parts();
}

// Moves each part east by whole turns until it lies beside the parts that it touches, so that a region's mean column
// lies among its cells. A region that goes all the way round stays as it is.
void Merge::move_parts_together() {
  Groups<std::pair<Index, int>>::Pairs both_ways;
  for (const auto [part, other, turns] : *contacts_)
    both_ways.insert(both_ways.end(), {{part, {other, turns}}, {other, {part, -turns}}});
  const Groups<std::pair<Index, int>> touching(std::ssize(root_), both_ways);
  std::vector<std::optional<Index>> turns_of(root_.size());
  for (Index root = 1; root < std::ssize(root_); ++root) {
    if (root_[root] != root) continue;
    std::vector<Index> parts{root};
    turns_of[root] = 0;
    bool is_ring = false;
    Index least = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (const auto& [other, turns] : touching[parts[i]]) {
        const Index wanted = turns_of[parts[i]].value_or(0) + turns;
        is_ring |= turns_of[other].value_or(wanted) != wanted;
        if (turns_of[other]) continue;
        turns_of[other] = wanted;
        least = std::min(least, wanted);
        parts.push_back(other);
      }
    }
    for (const Index part : is_ring ? std::span<Index>() : parts)
      measures_[part].col_sum +=
          static_cast<UInt128>(measures_[part].cells) * (turns_of[part].value_or(0) - least) * cols();
  }
}

void Merge::add_up_parts() {
  for (Index part = 1; part < std::ssize(root_); ++part) {
    if (root_[part] == part) continue;
    if (!measures_.empty()) measures_[root_[part]].add(measures_[part]);
    if (!areas_.empty()) areas_[root_[part]] += areas_[part];
  }
  // The mean column goes back onto the map, which begins half a cell before column 0.
  for (Index part = 1; contacts_ && part < std::ssize(root_); ++part) {
    Measures& whole = measures_[part];
    const UInt128 turn = static_cast<UInt128>(whole.cells) * cols();
    whole.col_sum -= (whole.col_sum + whole.cells / 2) / turn * turn;
  }
}

// A horizontal seam spans the whole map, so it also covers the diagonals at the points where four pieces meet.
void Merge::join_seams(Wrap wrap) {
  const Index pieces = std::ssize(summaries_);
  for (Index band = 0; band < pieces; band += across_) {
    for (Index i = wraps_cols(wrap) ? 0 : 1; i < across_; ++i)
      join(seam(band + (i + across_ - 1) % across_, 1, kEast), seam(band + i, 1, kWest), false, i == 0 ? 1 : 0);
    if (band > 0 || wraps_rows(wrap))
      join(seam((band + pieces - across_) % pieces, across_, kSouth), seam(band, across_, kNorth), wraps_cols(wrap));
  }
}

std::vector<Merge::SeamCell> Merge::seam(Index first_piece, Index pieces, int side) const {
  std::vector<SeamCell> cells;
  for (Index piece = first_piece; piece < first_piece + pieces; ++piece) {
    for (const auto cell : summaries_[piece].border[side]) {
      cells.push_back({part_id(piece, cell.part), cell.opens_outward != 0, cell.full != 0});
    }
  }
  return cells;
}

bool Merge::join_if_alike(Index part, Index other, int turns) {
  if (!classes_.empty() && classes_[part] != classes_[other]) return false;
  unite(root_.data(), part, other);
  const Contact contact{part, other, turns};
  if (contacts_ && (contacts_->empty() || contacts_->back() != contact)) contacts_->push_back(contact);
  return true;
}

void Merge::join(const std::vector<SeamCell>& near, const std::vector<SeamCell>& far, bool is_ring, int turns) {
  for (std::size_t i = 0; i < near.size(); ++i) {
    const bool meet = near[i].opens_outward && far[i].opens_outward && join_if_alike(near[i].part, far[i].part, turns);
    if (meet && !measures_.empty()) measures_[near[i].part].perimeter -= 2;
    if (!neighbourhood_.has_diagonals() || (i == 0 && !is_ring)) continue;
    const std::size_t before = (i == 0 ? near.size() : i) - 1;
    if (near[i].full && far[before].full) join_if_alike(near[i].part, far[before].part, i == 0 ? -1 : turns);
    if (near[before].full && far[i].full) join_if_alike(near[before].part, far[i].part, i == 0 ? 1 : turns);
  }
}

// Visits the rows of all pieces in the whole map's scan order. The first part visited in each union-find set contains
// the region's first cell, and gets a label. The set's other parts get no label of their own.
void Merge::number_regions() {
  whole_.resize(root_.size());
  first_.resize(root_.size());
  labels_before_.resize(summaries_.size());
  std::vector<std::uint32_t> parts_seen(summaries_.size());
  for (Index band = 0; band < std::ssize(summaries_); band += across_) {
    for (Index piece = band; piece < band + across_; ++piece) labels_before_[piece].resize(summaries_[band].rows);
    for (Index row = 0; row < summaries_[band].rows; ++row) {
      for (Index piece = band; piece < band + across_; ++piece) {
        const BorderSummary& summary = summaries_[piece];
        labels_before_[piece][row] = count_;
        Index shift = count_ - summary.regions_above[row];  // from a local number to a label
        for (auto& seen = parts_seen[piece]; seen < summary.parts.size() && summary.parts[seen].first_row == row;) {
          const BorderSummary::Part& part = summary.parts[seen++];
          const Index id = part_id(piece, seen);
          Region& whole = whole_[root_[id]];
          first_[id] = whole.label == 0;
          if (first_[id]) {
            whole.label = part.region + shift;
          } else {
            --shift;
          }
          whole.size += part.size;
        }
        count_ = summary.regions_above[row + 1] + shift;
      }
    }
  }
}

// Returns the root of each cell, or 0 for a closed one.
std::vector<Index> Merge::halo(Index piece, int side) const {
  const auto neighbour = [&](Index down, Index right) {
    const Index column = piece % across_ + right;
    const Index other = piece + down * across_ + right;
    return column < 0 || column >= across_ || other < 0 || other >= std::ssize(summaries_) ? -1 : other;
  };
  const auto border = [&](Index other) -> const auto& { return summaries_[other].border[opposite(side)]; };
  const auto region = [&](Index other, BorderSummary::BorderCell cell) { return root_[part_id(other, cell.part)]; };
  std::vector<Index> cells;
  const Pos toward = offsets[side];
  const Index facing = neighbour(toward.row, toward.col);
  if (facing < 0) return cells;
  const Index left = neighbour(toward.row, -1);
  const Index right = neighbour(toward.row, 1);
  if (toward.row != 0) cells.push_back(left < 0 ? 0 : region(left, border(left).back()));
  for (const auto cell : border(facing)) cells.push_back(region(facing, cell));
  if (toward.row != 0) cells.push_back(right < 0 ? 0 : region(right, border(right).front()));
  return cells;
}

MergeOutcome Merge::outcome(Index piece, bool with_halo) const {
  MergeOutcome outcome;
  outcome.labels_before = labels_before_[piece];
  const auto add_area = [&](Index root) {
    if (!areas_.empty() && (outcome.areas.empty() || outcome.areas.back().label != whole_[root].label))
      outcome.areas.push_back({whole_[root].label, areas_[root]});
  };
  Index id = base_[piece];
  for (const BorderSummary::Part& part : summaries_[piece].parts) {
    ++id;
    outcome.parts.push_back({part.region, first_[id], whole_[root_[id]]});
    if (!measures_.empty()) outcome.measures.push_back(measures_[root_[id]]);
    add_area(root_[id]);
  }
  for (int side = 0; with_halo && side < 4; ++side) {
    for (const Index root : halo(piece, side)) {
      outcome.halo[side].push_back(whole_[root]);
      add_area(root);
    }
  }
  return outcome;
}

std::vector<Region> finish(const Piece& piece, const MergeOutcome& outcome) {
  std::vector<Region> regions(piece.count() + 1);
  const LocalId* above = piece.runs().regions_above.get();
  auto part = outcome.parts.begin();
  for (Index row = 0; row < piece.planes().rows; ++row) {
    Index label = outcome.labels_before[row];
    for (LocalId region = above[row] + 1; region <= above[row + 1]; ++region) {
      if (part != outcome.parts.end() && part->region == region) {
        regions[region] = part->whole;
        label += static_cast<Index>((part++)->first);
      } else {
        regions[region] = {++label, piece.size(region)};
      }
    }
  }
  return regions;
}

AreaOfLabel FinishedPiece::areas(const GroundArea& area) const {
  std::vector<LabelledArea> all = outcome.areas;  // these come first, and so hide the areas of their parts
  const std::vector<GroundArea::Sum> own = areas_in(piece, corner, area);
  for (LocalId id = 1; id <= piece.count(); ++id) all.push_back({region(id).label, own[id]});
  std::ranges::stable_sort(all, {}, &LabelledArea::label);
  return [all = std::move(all)](Index label) {
    return std::ranges::lower_bound(all, label, {}, &LabelledArea::label)->area;
  };
}

}  // namespace gridreach::detail
