// The least-cost links between numbered sources, and their corridors.
#include "gridreach/network.hpp"
#include <algorithm>
#include <cmath>
#include "base/grid.hpp"
#include "base/lazy.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "map/key_ring.hpp"
#include "map/sources.hpp"
#include "questions/question_scope.hpp"
#include "search/network/patch_network.hpp"

namespace gridreach {

using namespace detail;

struct Network::Corridors : Lazy<Grid> {};

namespace {

void require_two_way_moves(const Moves& moves) {
  const Terrain& terrain = moves.terrain();
  const auto is_one_way = [](const LinkMove& move) { return move.one_way || move.forced; };
  const auto are_equal = [](const BitGrid& one, const BitGrid& other) {
    return std::ranges::equal(one.all(), other.all());
  };
  if (std::ranges::none_of(moves.link_moves(), is_one_way) &&
      std::ranges::equal(terrain.enter, terrain.exit, are_equal))
    return;
  throw InputError(cat(about(moves.map()), "it has one-way cells, or one-way or forced links, so a link between two ",
                       "sources has no single cost; ask ", call("cost"), " from each source"));
}

}  // namespace

Network network(const Map& map, const NetworkOptions& options) {
  const Neighbourhood neighbourhood =
      neighbourhood_for_costs(map, {options.connectivity, options.corners, options.wrap});
  Network answer(map, neighbourhood.connectivity(), options.have);
  AnswerAccess::set_neighbourhood(answer, neighbourhood);
  refuse_classes(map, "network");
  if (!(options.max_extra.value_or(0) >= 0))
    throw UsageError(
        cat(option("max_extra"), " cannot be ", options.max_extra.value_or(0), "; leave it out for no limit"));
  const QuestionScope scope(answer, Reading::cost_surface, options.have);
  MoveGraph graph(moves_with(map, neighbourhood, options.have), Sum::cost);
  require_two_way_moves(graph.moves());
  const SourceRuns sources = numbered_sources(graph.moves(), options.sources);
  answer.network_ = std::make_shared<PatchNetwork>(std::move(graph), sources, options.links, options.threads);
  answer.max_extra_ = options.max_extra;
  answer.corridors_ = std::make_shared<Network::Corridors>();
  return answer;
}

const std::vector<std::int32_t>& Network::numbers() const { return network_->numbers(); }
const std::vector<PatchLink>& Network::links() const { return network_->links(); }

std::vector<Pos> Network::path(Index link) const {
  if (link < 0 || link >= std::ssize(links()))
    throw UsageError(cat("there is no link ", link, "; there are ", links().size(), ", counted from 0"));
  return network_->path(link);
}

Grid Network::matrix() const {
  const Index count = std::ssize(numbers());
  Buffer<double> costs = make_buffer<double>(count * count);
  std::fill_n(costs.get(), count * count, HUGE_VAL);
  for (Index i = 0; i < count; ++i) costs[i * count + i] = 0;
  for (const PatchLink& link : links()) {
    const Index from = network_->index_of(link.from), to = network_->index_of(link.to);
    costs[from * count + to] = costs[to * count + from] = link.cost;
  }
  return to_grid(std::move(costs), count, count);
}

const Grid& Network::corridors() const {
  return corridors_->get([&] { return find_corridors(*network_, max_extra_.value_or(HUGE_VAL)); });
}

}  // namespace gridreach
