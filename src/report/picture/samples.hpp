// The steps that put an answer's numbers on a picture's samples.
#pragma once

#include <algorithm>
#include <functional>

#include "base/notify.hpp"
#include "report/picture/picture.hpp"

namespace gridreach::detail {

/// With the cell that each stands for, row by row.
template <class Visit>
void for_each_sample(const Picture& picture, const Visit& visit) {
  const Index half = picture.step / 2;
  for (Index r = 0; r < picture.height; ++r) {
    note_work(picture.width);
    for (Index c = 0; c < picture.width; ++c) {
      visit(Pos{std::min(r * picture.step + half, picture.rows - 1),
                std::min(c * picture.step + half, picture.cols - 1)});
    }
  }
}

void take_values(Picture& picture, Picture::Values kind, const Grid& grid);

/// For regions with any numbers: gives them labels from 1, and keeps their own in `numbers`.
void renumber_regions(Picture& picture);

/// A few very dear cells would leave all others one colour, so the scale ends where this share of the samples is on it.
void take_costs(Picture& picture, std::string name, double share_on_scale, const std::function<double(Pos)>& cost_at);

/// For numbers that are 0 in most cells. A sample has the greatest of all its cells, so that none is lost.
void take_counts(Picture& picture, std::string name, const Grid& counts);

/// For regions. Each takes the first tint, from one that its label picks, that no earlier one within a few samples has.
void choose_tints(Picture& picture);

/// `allowed` has a bit for each cell of the map.
void mark_allowed(Picture& picture, const Word* allowed);

inline constexpr std::size_t most_pins = 2000;
void add_pins(Picture& picture, const std::vector<Pos>& cells, const std::string& label, const std::string& words,
              Colour colour = alarm_colour);

/// Adds a glyph, unless the cell has one.
void mark_if_bare(Picture& picture, Glyph::Kind kind, Pos at, const char* words);

}  // namespace gridreach::detail
