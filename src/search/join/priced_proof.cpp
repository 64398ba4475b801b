#include "search/join/methods.hpp"

#include <algorithm>
#include <numeric>

#include "base/union_find.hpp"
#include "search/join/gaps.hpp"

namespace gridreach::detail {
namespace {

// What may still come of some decisions.
class Prospect {
 public:
  Prospect(const WallGraph& graph, double limit)
      : graph_(graph), limit_(limit), squares_before_(graph.sum_squares()), by_price_(graph.walls), gaps_(graph) {
    std::iota(by_price_.begin(), by_price_.end(), 0);
    std::ranges::stable_sort(by_price_, {}, [&](Vertex wall) { return graph.prices[wall]; });
  }

  void look_at(const Fates& fates, const Effort& effort) {
    fates_ = fates;
    weigh_walls();
    if (most_walls_ == std::ssize(affordable_)) break_walls(affordable_);
    gaps_.find(fates_, most_walls_ > 1 ? limit_ - plan_.price : -1, effort);
    plan_.gain = -squares_before_;
    for (const Index size : parts().sizes) plan_.gain += size * size;
    if (most_walls_ == 1) break_best_wall();
    most_gain_ = plan_.gain + (most_walls_ > 0 ? most_further_gain() : 0);
    effort.spend(100 + graph_.looks());
  }

  /// The walls that were decided on, and the best others if those are plain to see.
  [[nodiscard]] const WallPlan& plan() const { return plan_; }
  [[nodiscard]] Index most_gain() const { return most_gain_; }

  /// The wall to decide on next, if more can be gained: of the most promising gap, or else beside the largest part.
  [[nodiscard]] Vertex next_wall() const {
    const auto promise = [&](const Gap& gap) {
      const auto [one, other] = gaps_.parts_of(gap);
      return static_cast<double>(parts().sizes[one] * parts().sizes[other]) / gap.price;
    };
    if (!gaps_.all().empty()) return gaps_.walls_of(std::ranges::max(gaps_.all(), {}, promise)).back();
    return std::ranges::max(affordable_, {}, [&](Vertex wall) {
      Index largest = 0;
      for_each_part_beside(wall, [&](Vertex part) { largest = std::max(largest, parts().sizes[part]); });
      return largest;
    });
  }

 private:
  // Parts that affordable gaps connect. Only those of one league can be joined.
  struct League {
    Index parts = 0, cells = 0, sum_squares = 0;
  };
  // Parts and affordable walls that are connected.
  struct Area {
    Index walls = 0, largest_league = 0;
  };

  [[nodiscard]] const Parts& parts() const { return gaps_.parts(); }
  template <class Visit>
  void for_each_part_beside(Vertex wall, const Visit& visit) const {
    for (const Vertex next : graph_.neighbours[wall]) {
      if (parts().of[next] != no_vertex) visit(parts().of[next]);
    }
  }

  void weigh_walls() {
    plan_.walls.clear();
    std::ranges::copy_if(graph_.all_walls(), std::back_inserter(plan_.walls),
                         [&](Vertex wall) { return fates_[wall] == Fate::open; });
    plan_.price = graph_.price_of(plan_.walls);
    affordable_.clear();
    most_walls_ = 0;
    double with_cheapest = plan_.price;
    for (const Vertex wall : by_price_) {
      if (fates_[wall] != Fate::undecided) continue;
      if (plan_.price + graph_.prices[wall] > limit_) {
        fates_[wall] = Fate::stays;
        continue;
      }
      affordable_.push_back(wall);
      with_cheapest += graph_.prices[wall];
      if (with_cheapest <= limit_) ++most_walls_;
    }
  }

  // And no more after them.
  void break_walls(std::span<const Vertex> walls) {
    for (const Vertex wall : walls) {
      fates_[wall] = Fate::open;
      plan_.walls.push_back(wall);
      plan_.price += graph_.prices[wall];
    }
    most_walls_ = 0;
  }

  void break_best_wall() {
    Vertices beside;
    const auto gain_of = [&](Vertex wall) {
      beside.clear();
      Index joined = 1, squares = 0;
      for_each_part_beside(wall, [&](Vertex part) {
        if (std::ranges::find(beside, part) != beside.end()) return;
        beside.push_back(part);
        joined += parts().sizes[part];
        squares += parts().sizes[part] * parts().sizes[part];
      });
      return joined * joined - squares;
    };
    const Vertex best = std::ranges::max(affordable_, {}, gain_of);
    plan_.gain += gain_of(best);
    break_walls({&best, 1});
  }

  // Each league counts only its largest parts, as many as the walls could touch.
  void find_leagues() {
    league_of_.resize(parts().count());
    std::iota(league_of_.begin(), league_of_.end(), 0);
    Vertices by_size = league_of_;
    for (const Gap& gap : gaps_.all()) {
      const auto [one, other] = gaps_.parts_of(gap);
      league_of_[find_root(league_of_.data(), other)] = find_root(league_of_.data(), one);
    }
    Index most_beside = 1;
    for (const Vertex wall : affordable_) {
      Index beside = 0;
      for_each_part_beside(wall, [&](Vertex /*part*/) { ++beside; });
      most_beside = std::max(most_beside, beside);
    }
    std::ranges::sort(by_size, std::greater(), [&](Vertex part) { return parts().sizes[part]; });
    leagues_.assign(parts().count(), {});
    for (const Vertex part : by_size) {
      League& league = leagues_[find_root(league_of_.data(), part)];
      if (++league.parts > most_beside * most_walls_) continue;
      league.cells += parts().sizes[part];
      league.sum_squares += parts().sizes[part] * parts().sizes[part];
    }
  }

  // As if any one wall joined a whole league.
  [[nodiscard]] Index most_gain_by_joining() const {
    std::vector<Index> gains;
    for (const League& league : leagues_) {
      if (league.parts > 1) gains.push_back(league.cells * league.cells - league.sum_squares);
    }
    std::ranges::sort(gains, std::greater());
    return std::accumulate(gains.begin(), gains.begin() + std::min<Index>(most_walls_, std::ssize(gains)), Index{0});
  }

  // What the walls add as cells: n of them on a part of s cells gain n (2s + n).
  Index most_gain_by_widening() {
    connected_.find(graph_, [&](Vertex vertex) { return fates_[vertex] != Fate::stays; });
    std::vector<Area> areas(connected_.count());
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      if (fates_[vertex] == Fate::stays) continue;
      Area& area = areas[connected_.of[vertex]];
      if (fates_[vertex] == Fate::undecided) {
        area.walls = std::min(area.walls + 1, most_walls_);
      } else {
        area.largest_league =
            std::max(area.largest_league, leagues_[find_root(league_of_.data(), parts().of[vertex])].cells);
      }
    }
    const auto gain_a_wall = [](const Area& area) { return 2 * area.largest_league + area.walls; };
    std::ranges::sort(areas, std::greater(), gain_a_wall);
    Index gain = 0, walls_left = most_walls_;
    for (const Area& area : areas) {
      const Index walls = std::min(area.walls, walls_left);
      gain += walls * gain_a_wall(area);
      walls_left -= walls;
    }
    return gain;
  }

  Index most_further_gain() {
    find_leagues();
    return most_gain_by_joining() + most_gain_by_widening();
  }

  const WallGraph& graph_;
  double limit_;
  Index squares_before_;
  Vertices by_price_;
  Gaps gaps_;
  Parts connected_;

  Fates fates_;  // walls that are too dear stay
  WallPlan plan_;
  Vertices affordable_;   // undecided; the cheapest first
  Index most_walls_ = 0;  // of them that can be afforded together
  Vertices league_of_;
  std::vector<League> leagues_;
  Index most_gain_ = 0;
};

}  // namespace

Index most_gain(const WallGraph& graph, double limit, const Effort& effort) {
  Prospect prospect(graph, limit);
  prospect.look_at(fates_with(graph, {}), effort);
  return prospect.most_gain();
}

bool prove_priced_plan(const WallGraph& graph, double limit, WallPlan& best, const Effort& effort) {
  Prospect prospect(graph, limit);
  return branch_and_bound(graph, effort, [&](const Fates& fates) {
    prospect.look_at(fates, effort);
    if (prospect.plan().gain > best.gain) best = prospect.plan();
    return prospect.most_gain() > best.gain ? prospect.next_wall() : no_vertex;
  });
}

}  // namespace gridreach::detail
