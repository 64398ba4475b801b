#include "label/contracted_graph.hpp"

#include <algorithm>

#include "base/pack.hpp"
#include "label/labelling.hpp"

namespace gridreach::detail {
namespace {

class VertexFinder {
 public:
  VertexFinder(const Ground& ground, const BitGrid& chosen, int threads)
      : chosen_(chosen), rest_(ground.without(chosen, threads), threads) {
    chosen_before_.reserve(chosen.all().size());
    for (const Word word : chosen.all()) {
      chosen_before_.push_back(chosen_count_);
      chosen_count_ += std::popcount(word);
    }
  }

  [[nodiscard]] Vertex chosen_count() const { return chosen_count_; }
  [[nodiscard]] const Labelling& rest() const { return rest_; }
  /// For an open cell.
  [[nodiscard]] Vertex at(Pos cell) const {
    const Index w = cell.row * chosen_.words() + (cell.col >> 6);
    const Word word = chosen_.all()[w], bit = Word{1} << (cell.col & 63);
    if ((word & bit) != 0) return chosen_before_[w] + std::popcount(word & (bit - 1));
    return chosen_count_ + static_cast<Vertex>(rest_.region_at(cell).label) - 1;
  }

 private:
  const BitGrid& chosen_;
  Labelling rest_;
  std::vector<Vertex> chosen_before_;  // by word
  Vertex chosen_count_ = 0;
};

// Returns the link moves that start at chosen cells, as sorted pairs of vertices.
std::vector<std::pair<Vertex, Vertex>> link_moves_between(const Ground& ground, const VertexFinder& vertices) {
  std::vector<std::pair<Vertex, Vertex>> link_moves;
  for (const LinkMove& link_move : ground.moves().link_moves()) {
    if (!ground.works(link_move)) continue;
    const Vertex from = vertices.at(link_move.from), to = vertices.at(link_move.to);
    if (from < vertices.chosen_count() && from != to) link_moves.emplace_back(from, to);
  }
  std::ranges::sort(link_moves);
  return link_moves;
}

}  // namespace

ContractedGraph::ContractedGraph(const Ground& ground, const StepPlanes& steps, const BitGrid& chosen, int threads,
                                 const std::optional<GroundArea>& area) {
  const VertexFinder vertices(ground, chosen, threads);
  const Vertex count = vertices.chosen_count();
  const auto link_moves = link_moves_between(ground, vertices);
  auto next_link_move = link_moves.begin();
  cells.reserve(count);
  neighbours.reserve(count + vertices.rest().count(), Index{count} * (steps.directions() + 1));

  Groups<Vertex>::Pairs beside_regions;
  std::vector<Vertex> around;
  const auto add_neighbour = [&](Vertex neighbour) {
    if (neighbour >= count) {
      if (std::ranges::find(around, neighbour) != around.end()) return;
      beside_regions.emplace_back(neighbour - count, static_cast<Vertex>(cells.size()));
    }
    around.push_back(neighbour);
  };
  const auto add_cell = [&](Pos at, const StepPlanes::Ways& ways) {
    around.clear();
    for (int direction = 0; direction < steps.directions(); ++direction) {
      if ((ways[direction] >> (at.col & 63) & 1) != 0) add_neighbour(vertices.at(beside(at, direction)));
    }
    for (; next_link_move != link_moves.end() && next_link_move->first == std::ssize(cells); ++next_link_move)
      add_neighbour(next_link_move->second);
    neighbours.push_back(around);
    cells.push_back(static_cast<std::int32_t>(at.row * chosen.cols() + at.col));
  };
  for (Index row = 0; row < chosen.rows(); ++row) {
    for (Index w = 0; w < chosen.words(); ++w) {
      if (chosen.row(row)[w] == 0) continue;
      const StepPlanes::Ways ways = steps.from(row, w);
      for_each_bit(chosen.row(row)[w], [&](int bit) { add_cell({row, w * 64 + bit}, ways); });
      note_work(256);
    }
  }

  const Groups<Vertex> of_regions(vertices.rest().count(), beside_regions);
  const std::vector<Index> region_sizes = vertices.rest().sizes();
  sizes.reserve(count + of_regions.size());
  sizes.assign(count, 1);
  for (Index region = 0; region < of_regions.size(); ++region) {
    neighbours.push_back(of_regions[region]);
    sizes.push_back(static_cast<std::int32_t>(region_sizes[region + 1]));
  }
  if (!area) return;
  chosen.for_each([&](Pos at) { areas.push_back(area->of_cell(at)); });
  const std::vector<GroundArea::Sum> region_areas = vertices.rest().areas();
  areas.insert(areas.end(), region_areas.begin() + 1, region_areas.end());
}

}  // namespace gridreach::detail
