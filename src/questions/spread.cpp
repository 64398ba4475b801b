// The steps from the nearest source to every cell: a search from all sources at once, in which each move costs 1.
#include "gridreach/spread.hpp"

#include "base/words.hpp"
#include "map/ground_area.hpp"
#include "map/key_ring.hpp"
#include "map/sources.hpp"
#include "questions/question_scope.hpp"
#include "search/step_search.hpp"

namespace gridreach {

using namespace detail;

Spread spread(const Map& map, const SpreadOptions& options) {
  Spread answer(map, options.connectivity);
  refuse_classes(map, "spread");
  const Index most_steps = options.steps.value_or(INT64_MAX);
  if (most_steps < 0) throw UsageError(cat("steps cannot be ", most_steps, "; leave it out for no limit"));
  const QuestionScope scope(answer, Reading::mask, options.have);
  const Neighbourhood neighbourhood =
      neighbourhood_for_steps(map, {options.connectivity, options.corners, options.wrap});
  AnswerAccess::set_neighbourhood(answer, neighbourhood);
  const MoveGraph graph(moves_with(map, neighbourhood, options.have), Sum::steps);
  const SourceRuns sources = numbered_sources(graph.moves(), options.sources);
  const bool needs_grid = options.distance || true_areas(origin_of(map).georeference);
  const StepCounts steps = count_steps(graph, sources, most_steps, needs_grid);
  AnswerAccess::set_reached_area(answer, area_reached(map, steps.grid));
  if (options.distance) answer.distance_ = steps.grid;
  answer.reached_ = steps.reached;
  if (steps.reached > 0) answer.farthest_ = steps.farthest;
  return answer;
}

}  // namespace gridreach
