#include "play/check/board.hpp"

namespace gridreach::detail {
namespace {

std::vector<Pos> cells_that_matter(const PlayMoves& moves, const Rules& rules) {
  std::vector<Pos> cells = rules.marks().cells();
  cells.push_back(rules.start());
  std::ranges::copy(moves.cells_of_special_links(), std::back_inserter(cells));
  for (const LinkMove& link_move : moves.plain.link_moves()) {
    if (link_move.one_way) cells.insert(cells.end(), {link_move.from, link_move.to});
  }
  return cells;
}

}  // namespace

Board::Board(const PlayMoves& moves, const Rules& rules, int threads)
    : moves_(moves), graph_(moves.plain, threads, cells_that_matter(moves, rules)), place_of_(graph_.size(), -1) {
  number_places();
  Groups<Place> steps;
  std::vector<Place> next;
  for (Node node = 1; node < graph_.size(); ++node) {
    if (place_of_[node] < 0) continue;
    note_work(1);
    next.clear();
    for (const Node other : graph_.next(node)) next.push_back(place_of_[other]);
    steps.push_back(next);
  }
  layout_ = Layout(std::move(steps), moves, rules.marks(), [&](Pos at) { return place_at(at); });
  start_ = layout_.landing_on(place_at(rules.start()));
}

void Board::number_places() {
  const Node first_single = graph_.size() - std::ssize(single_cells());
  std::vector<bool> is_place(graph_.size());
  for (Node node = 1; node < graph_.size(); ++node) {
    if (node >= first_single || !graph_.next(node).empty()) is_place[node] = true;
    for (const Node next : graph_.next(node)) is_place[next] = true;
  }
  Index places = 0;
  for (Node node = 1; node < graph_.size(); ++node) {
    if (is_place[node]) place_of_[node] = places++;
  }
  first_cell_ = place_of_[first_single];
}

}  // namespace gridreach::detail
