// A level in which only the player moves, with all that its solver needs.
#pragma once

#include <utility>

#include "play/check/board.hpp"
#include "play/check/level_graph.hpp"
#include "play/check/solver.hpp"
#include "play/targets.hpp"

namespace gridreach::detail {

struct StillLevel {
  /// Of the options, it reads the connectivity, the keys, the threads and the budget.
  StillLevel(const Map& map, const Targets& targets, const CheckOptions& options, const SolverMethods& methods = {})
      : moves(map, Neighbourhood(options.connectivity)),
        ring(moves.map(), options.have, options.spend),
        rules(ring, targets),
        board(moves, rules, options.threads),
        graph(board.layout(), board.start(), rules),
        solver(graph, options.budget, methods) {}

  PlayMoves moves;
  KeyRing ring;
  Rules rules;
  Board board;
  LevelGraph graph;
  Solver solver;
};

}  // namespace gridreach::detail
