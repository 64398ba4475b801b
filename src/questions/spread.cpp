// The steps from the nearest source to every cell: a search from all sources at once, in which each move costs 1.
#include "gridreach/spread.hpp"

#include "base/words.hpp"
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
  const MoveGraph graph(moves_with(map, Neighbourhood(options.connectivity, options.corners), options.have),
                        Sum::steps);
  const SourceRuns sources = numbered_sources(map, options.sources, graph.moves().shut());
  const StepCounts steps = count_steps(graph, sources, most_steps, options.distance);
  answer.distance_ = steps.grid;
  answer.reached_ = steps.reached;
  if (steps.reached > 0) answer.farthest_ = steps.farthest;
  return answer;
}

}  // namespace gridreach
