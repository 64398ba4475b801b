#include <algorithm>

#include "judge/finder/generator.hpp"

namespace gridreach::judge {
namespace {

constexpr Index kinds = 5;

// Just the start and one neighbour. 224 numbers give every pair of tiles, side by side in every direction.
void pair(Case& one, Dice& dice, Index number) {
  one.start = {dice.between(1, one.rows - 2), dice.between(1, one.cols - 2)};
  one.at(one.start) = static_cast<char>('1' + number % 7);
  one.at(detail::beside(one.start, static_cast<int>(number / 7 % 4))) = static_cast<char>('7' - number / 28 % 8);
  one.time = dice.between(2, 3);
}

void scatter(Case& one, Dice& dice, std::string_view tiles, Pos start) {
  for (char& cell : one.cells) cell = dice.pick(tiles);
  one.start = start;
  if (one.at(start) == '0') one.at(start) = dice.pick("1234567");
  one.time = dice.percent(50) ? dice.between(1, 6) : dice.between(1, 20);
}

void fill_spread(Case& one, Dice& dice, Index turn) {
  switch (turn % kinds) {
    case 0:  // the most walks, for a search that tries them all
      scatter(one, dice, "1", turn == 0 ? Pos{one.rows / 2, one.cols / 2} : dice.cell(one));
      if (one.rows == spread_problem.most_side) one.time = 20;
      return;
    case 1:  // loops, on which the first way to a tile may not be the shortest
      return scatter(one, dice, "1111111111234567", dice.cell(one));
    case 2:  // pipes that lead off the map
      return scatter(one, dice, "011112233", dice.border_cell(one));
    case 3:
      return scatter(one, dice, "011234567", dice.cell(one));
    default:
      return pair(one, dice, turn / kinds);
  }
}

}  // namespace

const Recipes spread_recipes{fill_spread, 9, "01"};

}  // namespace gridreach::judge
