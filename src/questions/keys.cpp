// Finds all that keys make reachable, sphere by sphere, with one flood fill on the graph of the regions between doors.
#include "gridreach/keys.hpp"

#include <algorithm>

#include "map/ground_area.hpp"
#include "map/origin.hpp"
#include "map/sources.hpp"
#include "play/key_flood.hpp"
#include "play/locked_doors.hpp"
#include "play/motion/plates_as_keys.hpp"
#include "questions/question_scope.hpp"

namespace gridreach {

using namespace detail;

Keys keys(const Map& map, const KeysOptions& options) {
  Keys answer(map, options.connectivity);
  KeyNames have = options.have;
  const Map still = with_plates_as_keys(map, Neighbourhood(options.connectivity), have);
  refuse_classes(still, "keys");
  require_no_wrap(origin_of(still), shape_of(still), options.wrap, "keys");
  const bool needs_grid = options.sphere || true_areas(origin_of(still).georeference);
  if (needs_grid) require_room_for_grid(still);
  const QuestionScope scope(answer, Reading::mask, options.have, options.spend);
  const KeyRing ring(still, have, options.spend);
  const Sources sources = options.sources.value_or(Sources{.cells = still.starts(), .edge = still.starts().empty()});
  std::vector<Pos> cells = source_cells(still, {.cells = sources.cells, .runs = sources.runs}, ring.shut_cells());
  // A shut door on the edge is a source too, since its key may be found later.
  if (sources.edge) std::ranges::copy(edge_cells(still), std::back_inserter(cells));

  const MarksInPlay marks(ring, {});
  const PlayMoves moves(still, Neighbourhood(options.connectivity));
  const KeyFlood flood(moves, marks, cells, options.threads);

  answer.spheres_ = flood.spheres();
  answer.items_total_ = std::ssize(still.items()) +
                        std::ranges::count(MapAccess::marks(still).off_map, MarkOffMap::Kind::item, &MarkOffMap::kind);
  answer.locked_ = locked_doors(flood, Deadliness::left_out);
  for (const Sphere& sphere : flood.spheres()) {
    answer.cells_ += sphere.cells;
    answer.items_ += sphere.items;
    answer.keys_.insert(answer.keys_.end(), sphere.keys.begin(), sphere.keys.end());
  }
  std::ranges::sort(answer.keys_);
  const auto is_one_way = [](const LinkMove& special_link) { return special_link.one_way || special_link.forced; };
  answer.upper_bound_ = flood.graph().has_one_way() || std::ranges::any_of(moves.special_links, is_one_way) ||
                        marks.locks.may_spend() || marks.has_unless_or_takes() || !marks.switches.empty() ||
                        has_motion(map);
  if (!needs_grid) return answer;
  const Grid spheres = with_cell_type(still.rows() * still.cols(), [&]<class T>(T) {
    return flood.graph().paint<T>([&](Node node) { return flood.sphere_of(node); });
  });
  AnswerAccess::set_reached_area(answer, area_reached(still, spheres));
  if (options.sphere) answer.sphere_ = spheres;
  return answer;
}

}  // namespace gridreach
