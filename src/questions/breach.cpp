// Computes, for each wall, 1 + the sizes of the distinct regions that it would connect. It labels the map once, and
// then looks at the neighbours of every wall.
#include "gridreach/breach.hpp"

#include "label/wall_scores.hpp"
#include "map/key_ring.hpp"
#include "map/second_map.hpp"
#include "questions/question_scope.hpp"

namespace gridreach {

using namespace detail;

Breach breach(const Map& map, const BreachOptions& options) {
  Breach answer(map, options.connectivity);
  refuse_classes(map, "breach");
  require_even_cells(origin_of(map), shape_of(map), "breach");
  require_no_wrap(origin_of(map), shape_of(map), options.wrap, "breach");
  if (options.allowed) require_mask("allowed", *options.allowed, map);
  if (options.joined) require_room_for_grid(map);
  const QuestionScope scope(answer, Reading::mask, options.have);
  Ground ground = ground_with(map, Neighbourhood(options.connectivity), options.have);
  if (options.allowed) {
    ground.allow(*options.allowed);
    answer.allowed_walls_ = count_allowed_walls(ground.planes());
  }
  answer.labelling_ = std::make_shared<Labelling>(std::move(ground), options.threads, Labelling::Halos::kept);
  answer.walls_ = count_walls(answer.labelling_->ground().planes());
  if (options.joined) answer.joined_ = score_walls(*answer.labelling_, Score::joined);
  return answer;
}

Grid Breach::gain() const { return score_walls(*labelling_, Score::gain); }

std::vector<Wall> Breach::top(Index count, Score score) const { return best_walls(*labelling_, count, score).walls(); }

}  // namespace gridreach
