#include "report/picture/samples.hpp"

#include <cmath>
#include <set>

#include "base/grid.hpp"

namespace gridreach::detail {

void take_values(Picture& picture, Picture::Values kind, const Grid& grid) {
  if (grid.data() == nullptr) throw UsageError("the per-cell answer was left out, so there is nothing to draw");
  picture.kind = kind;
  picture.values_are = std::array{"", "reached", "region", "steps", "sphere"}[static_cast<std::size_t>(kind)];
  picture.values.reserve(picture.ground.size());
  for_each_sample(picture, [&](Pos at) {
    const bool open = picture.ground[picture.values.size()] == Surface::open;
    // A shut door is drawn as open ground, and is in no region.
    const Index least = open && kind == Picture::Values::regions ? 0 : -INT32_MAX;
    const Index value =
        picture.values.emplace_back(static_cast<std::int32_t>(std::clamp<Index>(grid.at(at), least, INT32_MAX)));
    if (open) picture.most = std::max(picture.most, value);
  });
}

void renumber_regions(Picture& picture) {
  std::set<Index> others;
  for (const std::int32_t number : picture.values) others.insert(number), note_work(4);
  others.erase(0);
  picture.numbers = {0};
  picture.numbers.insert(picture.numbers.end(), others.begin(), others.end());
  const auto first = picture.numbers.begin();
  for (std::int32_t& value : picture.values) {
    if (value != 0)
      value = static_cast<std::int32_t>(std::lower_bound(first + 1, picture.numbers.end(), value) - first);
  }
  picture.most = std::ssize(others);
}

void take_costs(Picture& picture, std::string name, double share_on_scale, const std::function<double(Pos)>& cost_at) {
  constexpr Index levels = 10000;
  std::vector<double> sorted;
  for_each_sample(picture, [&](Pos at) {
    if (cost_at(at) > 0 && cost_at(at) < HUGE_VAL) sorted.push_back(cost_at(at));
  });
  if (sorted.empty()) sorted.push_back(0);
  const double greatest = std::ranges::max(sorted);
  const auto last =
      sorted.begin() +
      std::min<Index>(static_cast<Index>(share_on_scale * static_cast<double>(sorted.size())), std::ssize(sorted) - 1);
  std::nth_element(sorted.begin(), last, sorted.end());
  const double end_of_scale = greatest <= 1.5 * *last ? greatest : *last;
  picture.kind = Picture::Values::costs;
  picture.values_are = std::move(name);
  picture.most = levels;
  picture.level = end_of_scale / levels;
  picture.exceeds_scale = end_of_scale < greatest;
  for_each_sample(picture, [&](Pos at) {
    const double level = picture.level > 0 ? std::round(cost_at(at) / picture.level) : 0;
    const bool has_cost = cost_at(at) >= 0 && cost_at(at) < HUGE_VAL;
    picture.values.push_back(has_cost ? static_cast<std::int32_t>(std::min<double>(level, INT32_MAX)) : -1);
  });
}

void take_counts(Picture& picture, std::string name, const Grid& counts) {
  picture.kind = Picture::Values::counts;
  picture.values_are = std::move(name);
  picture.values.assign(picture.ground.size(), -1);
  for (Index row = 0; row < counts.rows(); ++row) {
    note_work(counts.cols());
    with_numbers(counts.type(), row_of(counts, row), [&](const auto* numbers) {
      for (Index col = 0; col < counts.cols(); ++col) {
        if (numbers[col] == 0) continue;
        const Index sample = picture.sample_at({row, col});
        picture.ground[sample] = Surface::open;
        picture.values[sample] =
            std::max(picture.values[sample], static_cast<std::int32_t>(std::min<double>(numbers[col], INT32_MAX)));
        picture.most = std::max<Index>(picture.most, picture.values[sample]);
      }
    });
  }
}

void choose_tints(Picture& picture) {
  std::vector<std::pair<std::int32_t, std::int32_t>> neighbours;
  const auto label = [&](Index r, Index c) {
    return r < picture.height && c >= 0 && c < picture.width && picture.ground[r * picture.width + c] == Surface::open
               ? picture.values[r * picture.width + c]
               : 0;
  };
  for (Index r = 0; r < picture.height; ++r) {
    note_work(picture.width);
    for (Index c = 0; c < picture.width; ++c) {
      const std::int32_t here = label(r, c);
      if (here == 0 || (label(r, c + 1) == here && label(r + 1, c) == here)) continue;
      for (const Pos way : {Pos{0, 1}, Pos{1, 0}, Pos{1, 1}, Pos{1, -1}}) {
        std::int32_t other = 0;
        for (Index far = 1; other == 0 && far <= (way.row * way.col == 0 ? 8 : 1); ++far)
          other = label(r + far * way.row, c + far * way.col);
        const std::pair pair(std::max(here, other), std::min(here, other));
        if (other != 0 && other != here && (neighbours.empty() || neighbours.back() != pair))
          neighbours.push_back(pair);
      }
    }
  }
  std::ranges::sort(neighbours, [](const auto& one, const auto& other) {
    note_work(1);
    return one < other;
  });
  picture.tint_of.resize(picture.most + 1);
  auto pair = neighbours.begin();
  for (Index region = 1; region <= picture.most; ++region) {
    std::array<Index, tints.size()> clashes{};
    for (; pair != neighbours.end() && pair->first == region; ++pair) ++clashes[picture.tint_of[pair->second]];
    std::ranges::rotate(clashes, clashes.begin() + (region - 1) % 6);
    picture.tint_of[region] = static_cast<std::uint8_t>(
        (std::ranges::min_element(clashes) - clashes.begin() + (region - 1) % 6) % tints.size());
  }
}

void add_pins(Picture& picture, const std::vector<Pos>& cells, const std::string& label, const std::string& words,
              Colour colour) {
  for (std::size_t i = 0; i < cells.size() && picture.pins.size() < most_pins; ++i)
    picture.pins.push_back({cells[i], label, words, colour});
}

void add_glyph_if_none(Picture& picture, Glyph::Kind kind, Pos at, const char* words) {
  if (std::ranges::none_of(picture.glyphs,
                           [&](const Glyph& glyph) { return glyph.at == at && glyph.kind != Glyph::Kind::sides; }))
    picture.glyphs.push_back({kind, at, "", ink_colour, words});
}

void mark_allowed(Picture& picture, const Word* allowed) {
  auto surface = picture.ground.begin();
  for_each_sample(picture, [&](Pos at) {
    const bool is_wall = *surface == Surface::wall || *surface == Surface::margin;
    if (is_wall && test_bit(allowed + at.row * words_for(picture.cols), at.col)) *surface = Surface::allowed;
    ++surface;
  });
}

}  // namespace gridreach::detail
