#include <algorithm>
#include <map>

#include "gridreach/listener.hpp"
#include "map/words.hpp"
#include "questions/insights.hpp"
#include "questions/play/rules.hpp"

namespace gridreach::detail {

std::vector<std::pair<Index, std::string>> hands_along(const Answer& answer, const std::vector<Pos>& path) {
  const Map& map = answer.map();
  const Listener warned_already({});
  const KeyRing ring(map, AnswerAccess::have(answer), AnswerAccess::spend(answer));
  const Rules rules(map, ring, {path.front(), path.back(), std::nullopt}, true);
  std::map<Pos, std::vector<Index>> pickups, doors;
  for (Index i = 0; i < std::ssize(rules.pickups()); ++i)
    for_each_pickup_cell(rules.pickups()[i], [&](Pos at) { pickups[at].push_back(i); });
  for (Index i = 0; i < std::ssize(map.doors()); ++i) {
    for (const Pos at : map.doors()[i].cells) doors[at].push_back(i);
  }
  // A door may leave a choice of keys, and only the rest of the walk shows which were possible.
  using History = std::vector<std::pair<Index, std::string>>;
  std::map<Holdings, History> plays{{rules.at_start(), {}}};
  for (Index step = 0; step < std::ssize(path); ++step) {
    const Pos at = path[step];
    if (step > 0 && !pickups.contains(at) && !doors.contains(at)) continue;
    constexpr std::size_t most_plays = 256;
    std::map<Holdings, History> later;
    for (const auto& [before, history] : plays) {
      for (const Spends& spends : rules.ways_to_open(before, doors[at])) {
        Holdings held = before;
        rules.spend(held, spends);
        for (const Index pickup : pickups[at]) rules.take(held, pickup);
        std::vector<std::string> names;
        for (Index name = 0; name < ring.size(); ++name) {
          if (held[name] > 0) names.push_back(ring.name(name) + (held[name] > 1 ? cat(" x", Index{held[name]}) : ""));
        }
        if (later.size() == most_plays) break;
        History& longer = later[held] = history;
        if (longer.empty() || longer.back().second != list(names, 30)) longer.emplace_back(step, list(names, 30));
      }
    }
    if (!later.empty()) plays = std::move(later);
  }
  return plays.begin()->second;
}

}  // namespace gridreach::detail
