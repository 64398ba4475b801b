#include "judge/finder/generator.hpp"

#include <algorithm>

namespace gridreach::judge {

Pos Dice::border_cell(const Case& one) {
  const Pos corner{below(2) * (one.rows - 1), below(2) * (one.cols - 1)};
  if (percent(30)) return corner;
  return percent(50) ? Pos{corner.row, below(one.cols)} : Pos{below(one.rows), corner.col};
}

Index tiny_cells(const Problem& problem) { return std::max<Index>(16, problem.least_side * problem.least_side); }

const Recipes& recipes_of(const Problem& problem) {
  if (&problem == &keys_problem) return keys_recipes;
  return &problem == &breach_problem ? breach_recipes : spread_recipes;
}

Pos Generator::shape(Size size) {
  const Index least = problem_.least_side;
  const Index most = problem_.most_side;
  const Index turn = turns_[static_cast<std::size_t>(size)];
  if (size == Size::tiny && (turn == 0 || turn == 4)) return {least, least};
  Pos shape{most, most};
  if (size == Size::tiny) {
    shape.row = dice_.between(least, std::max<Index>(least, 4));
    const Index longest = tiny_cells(problem_) / shape.row;
    shape.col = dice_.percent(40) ? longest : dice_.between(least, longest);
  }
  if (size == Size::small) shape = {dice_.between(least, 9), dice_.between(5, 9)};
  if (size == Size::medium) shape = {dice_.between(8, 30), dice_.between(8, 30)};
  if (size == Size::thin) shape.row = least;
  const bool turned = size == Size::thin ? turn % 2 == 1 : dice_.percent(50);
  return turned ? Pos{shape.col, shape.row} : shape;
}

Cases Generator::make(Size size, Index cases) {
  Cases made(std::min(cases, problem_.most_cases));
  for (Case& one : made) {
    const auto [rows, cols] = shape(size);
    one = {rows, cols, std::string(rows * cols, recipes_of(problem_).plainest[0])};
    recipes_of(problem_).fill(one, dice_, turns_[static_cast<std::size_t>(size)]++);
  }
  return made;
}

Cases Generator::sample() {
  turns_.fill(dice_.below(1 << 20));
  const auto size = static_cast<Size>(dice_.below(3));
  return make(size, dice_.between(1, 3));
}

std::vector<Pos> wind(Case& one, char open, char wall, Index margin) {
  std::ranges::fill(one.cells, wall);
  std::vector<Pos> corridor;
  for (Index row = margin; row < one.rows - margin; ++row) {
    const bool leftward = (row - margin) % 4 >= 2;
    const Index length = one.cols - 2 * margin;
    for (Index step = (row - margin) % 2 == 0 ? 0 : std::max<Index>(length - 1, 0); step < length; ++step) {
      one.at(corridor.emplace_back(Pos{row, margin + (leftward ? length - 1 - step : step)})) = open;
    }
  }
  return corridor;
}

}  // namespace gridreach::judge
