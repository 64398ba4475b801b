#include <algorithm>

#include "judge/finder/generator.hpp"

namespace gridreach::judge {
namespace {

template <class IsWall>
void lay(Case& one, const IsWall& is_wall) {
  for (Index i = 0; i < std::ssize(one.cells); ++i) one.cells[i] = is_wall(i / one.cols, i % one.cols) ? '1' : '0';
}

// Up to four regions meet at one wall, often with equal sizes.
void crossing(Case& one, Dice& dice) {
  const Pos centre = dice.percent(60) ? Pos{one.rows / 2, one.cols / 2} : dice.cell(one);
  lay(one, [&](Index row, Index col) { return std::abs(row - centre.row) == std::abs(col - centre.col); });
}

// One region, on several sides of each wall, and as large as can be: sums pass 10.
void few_walls(Case& one, Dice& dice) {
  for (Index count = dice.between(1, 4); count > 0; --count)
    one.at(dice.percent(40) ? dice.border_cell(one) : dice.cell(one)) = '1';
}

void fill_breach(Case& one, Dice& dice, Index turn) {
  const Index walls = dice.between(15, 70);
  switch (turn % 12) {
    case 0:  // one vast region beside very many walls
      return lay(one, [](Index row, Index col) { return row % 2 == 1 && col % 2 == 1; });
    case 1:
      wind(one, '0', '1', 0);
      return;
    case 2:  // as many regions as there can be
      return lay(one, [&](Index row, Index col) { return (row + col + walls) % 2 == 0; });
    case 4:
    case 8:
      return few_walls(one, dice);
    case 5:
      return crossing(one, dice);
    case 6:
      return lay(one, [&](Index, Index) { return walls % 2 == 0; });
    default:
      return lay(one, [&](Index, Index) { return dice.percent(walls); });
  }
}

}  // namespace

const Recipes breach_recipes{fill_breach, 4, "01"};

}  // namespace gridreach::judge
