#include "report/play_summary.hpp"

#include <set>

#include "map/answer_access.hpp"
#include "map/key_ring.hpp"
#include "play/limit_words.hpp"
#include "play/locked_doors.hpp"

namespace gridreach::detail {
namespace {

std::string sentence(std::string words) {
  words[0] = static_cast<char>(std::toupper(words[0]));
  return words + '.';
}

// "from 0,0, right 3, flip 0,3, down 1, by link to 4,7, up 2, to 2,7"
std::string directions(const Findings& findings, const std::vector<Pos>& path, const std::vector<Flip>& flips) {
  constexpr std::array names{"up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"};
  constexpr std::size_t most = 24;
  const Neighbourhood neighbourhood(findings.connectivity);
  const auto direction = [&](Index i) { return neighbourhood.direction_between(path[i - 1], path[i]); };
  std::vector<std::string> moves;
  const auto where = [&](Pos at) { return moves.size() < most ? place_name(findings.origin, at) : ""; };
  auto flip = flips.begin();
  for (Index i = 1, end = 1;; i = end) {
    for (; flip != flips.end() && flip->step < i; ++flip) moves.push_back("flip " + where(flip->at));
    if (i == std::ssize(path)) break;
    const std::optional<int> step = direction(i);
    const Index last = flip == flips.end() ? std::ssize(path) - 1 : flip->step;
    for (++end; step && end <= last && direction(end) == step;) ++end;
    moves.push_back(step ? cat(names[*step], ' ', end - i) : "by link to " + where(path[i]));
  }
  const bool ends_by_link = !moves.empty() && moves.size() <= most && moves.back().starts_with("by link");
  return cat("from ", place_name(findings.origin, path[0]), moves.empty() ? "" : ", " + list(moves, most),
             ends_by_link ? "" : ", to " + place_name(findings.origin, path.back()));
}

std::string why_unknown(Limit limit) {
  if (limit == Limit::budget) return "the search ran out of its budget before it could be sure" + advice_on(limit);
  return cat(what_ran_out(limit), " before the search could be sure", advice_on(limit));
}

std::string words_for_action(const Map& map, const Action& action) {
  const std::string where = place_name(map, action.at);
  if (action.kind == Action::Kind::take) return cat("take ", action.key, " at ", where);
  if (action.kind == Action::Kind::open) return cat("open ", where, " with ", action.key);
  return cat("flip ", action.key.empty() ? "the switch" : action.key, " at ", where);
}

// "12 steps (3.5 m): from 0,0, right 3, ..."
std::string steps_and_directions(const Findings& findings, const std::vector<Pos>& path,
                                 const std::vector<Flip>& flips) {
  const std::optional<Georeference>& georeference = findings.origin.georeference;
  return cat(counted(std::ssize(path) - 1, "step"),
             georeference ? cat(" (", rounded(findings.length(path), 6), ' ',
                                georeference->unit.empty() ? "map units" : georeference->unit, ')')
                          : "",
             ": ", directions(findings, path, flips), '.');
}

void write_cheapest(SummaryText& text, const Findings& findings, double cost, const std::vector<Pos>& path,
                    const std::vector<Flip>& flips = {}) {
  text.line("The cheapest route costs ", cost_text(cost), " and takes ", steps_and_directions(findings, path, flips));
}

void write_stranded(SummaryText& text, const Findings& findings, const std::vector<Stranded>& places,
                    std::size_t most) {
  for (std::size_t i = 0; i < std::min(most, places.size()); ++i) {
    text.line("Stranded at ", place_name(findings.origin, places[i].at), ": ",
              directions(findings, places[i].path, places[i].flips), '.');
  }
  if (places.size() > most)
    text.line("  and ", counted(static_cast<Index>(places.size() - most), "more place"), " (see ", option("top"), ')');
}

}  // namespace

void write(SummaryText& text, const Findings& findings, const Keys& keys) {
  text.line(keys.items(), " of ", counted(keys.items_total(), "item"), " and ", counted(keys.cells(), "cell"),
            " reached");
  const auto each_listed = [&](const auto& all, const auto& write_one) {
    for (Index i = 0; i < std::min<Index>(std::ssize(all), findings.options.top); ++i) write_one(i, all[i]);
    return std::ssize(all) - findings.options.top;
  };
  std::vector<SummaryText::Row> rows{{"sphere", "cells", "items", "keys found"}};
  const Index more_spheres = each_listed(keys.spheres(), [&](Index i, const Sphere& sphere) {
    rows.push_back({cat(i), cat(sphere.cells), cat(sphere.items), list(sphere.keys, 26)});
  });
  if (rows.size() > 1) text.table(rows);
  if (more_spheres > 0) text.line("  and ", counted(more_spheres, "more sphere"), " (see ", option("top"), ')');
  const Index more_doors = each_listed(
      keys.locked(), [&](Index, const LockedDoor& door) { text.line(sentence(why_locked(findings.map, door))); });
  if (more_doors > 0) text.line("  and ", counted(more_doors, "more locked door"), " (see ", option("top"), ')');
  if (keys.upper_bound()) {
    text.line("With spent keys, one-way moves or what can be undone, this is an upper bound; ", call("check"),
              " follows real play.");
  }
}

void write(SummaryText& text, const Findings& findings, const Route& route) {
  if (route.stopped_by()) return text.line("Unknown: ", why_unknown(*route.stopped_by()), '.');
  if (route.status() == Route::Status::none) return text.line("There is no route.");
  if (route.by() == By::cost) {
    write_cheapest(text, findings, *route.cost(), route.path(), route.flips());
  } else {
    text.line("The shortest route takes ", steps_and_directions(findings, route.path(), route.flips()));
    if (findings.map.has_costs()) text.line("It costs ", cost_text(*route.cost()), '.');
  }
  if (!route.broken().empty()) {
    text.line("It breaks ", counted(std::ssize(route.broken()), "wall"), ": ",
              place_names(findings.map, route.broken(), 24, " "));
  }
}

void write(SummaryText& text, const Findings& findings, const Check& check) {
  const auto most = static_cast<std::size_t>(std::max<Index>(findings.options.top, 1));
  const auto cells = [&](const std::vector<Pos>& walls) { return place_names(findings.map, walls, most, " "); };
  text.line(verdict_line(check));
  if (!findings.origin.is_unread)
    text.line("Objective: ", objective_in_words(check), ". Assumed: ", list(assumptions_of(check), SIZE_MAX, "; "),
              '.');
  if (check.stranded()) return write_stranded(text, findings, *check.stranded(), most);
  if (check.trap()) text.line("Trap: ", directions(findings, check.trap()->path, check.trap()->flips), '.');
  if (check.walkthrough() && !check.walkthrough()->empty()) {
    std::vector<std::string> actions;
    for (const Action& action : *check.walkthrough()) actions.push_back(words_for_action(findings.map, action));
    text.line("Walkthrough: ", list(actions, 2 * most, "; "), '.');
  }
  if (check.needed_keys() && !check.needed_keys()->empty())
    text.line("Needed keys: ", list(*check.needed_keys(), 2 * most));
  for (const auto& [name, walls] : check.skips().value_or(std::map<std::string, std::vector<Pos>>())) {
    if (!walls.empty())
      text.line("Key ", name, " could be skipped if any one of these walls were floor: ", cells(walls));
  }
  if (check.repairs()) {
    text.line(check.repairs()->empty() ? "No single wall would repair it."
                                       : "Making any one of these walls floor repairs it: " + cells(*check.repairs()));
  }
}

void write_route_to(SummaryText& text, const Findings& findings, const CostFigures& found) {
  if (found.path.empty())
    return text.line("There is no route to ", place_name(findings.origin, *findings.options.to),
                     " among the cells reached.");
  write_cheapest(text, findings, *found.cost_of_path(), found.path);
}

std::string pair_line(Pos from, Pos to, const Route& route) {
  const std::string ends = cat(place_name(route.map(), from), " to ", place_name(route.map(), to), ": ");
  if (route.stopped_by()) return printable(ends + "unknown: " + why_unknown(*route.stopped_by()));
  if (!route.steps()) return printable(ends + "none");
  return printable(cat(ends, "found, ", counted(*route.steps(), "step"), ", cost ", cost_text(*route.cost())));
}

std::string objective_in_words(const Check& check) {
  if (AnswerAccess::is_about_return(check)) return "return to the start";
  const Objective& objective = AnswerAccess::objective(check);
  std::vector<std::string> parts;
  if (objective.collect)
    parts.emplace_back(objective.collect == Collect::keys ? "collect all keys" : "collect all items");
  if (objective.to) {
    parts.push_back("reach " + place_name(check.map(), *objective.to));
  } else if (!check.map().goals().empty() || parts.empty()) {
    parts.emplace_back("reach a goal");
  }
  return list(parts, SIZE_MAX, ", then ");
}

std::vector<std::string> assumptions_of(const Check& check) {
  const Map& map = check.map();
  const KeyRing ring(map, AnswerAccess::have(check), AnswerAccess::spend(check));
  std::set<std::string> kept, spent;
  for (const Door& door : map.doors()) {
    for (const std::string& name : door.keys) (ring.spent(ring.id(name)) ? spent : kept).insert(name);
  }
  std::vector<std::string> all;
  if (!kept.empty()) all.push_back(spent.empty() ? "keys are kept" : cat("keys are kept (", list(kept, 6), ')'));
  if (!spent.empty()) all.push_back(cat("doors use up keys (", list(spent, 6), ')'));
  all.emplace_back("no gravity");
  all.emplace_back("only the player moves");
  return all;
}

std::string verdict_line(const Check& check) {
  constexpr std::array of_finishing{"the level can be finished, whatever the player does",
                                    "the level can be finished, but a player can get stuck",
                                    "the level cannot be finished"};
  constexpr std::array of_returning{"the start can be reached again, whatever the player does",
                                    "a player can be stranded", ""};
  const std::string verdict = cat(name_of(check.verdict()), ": ");
  if (check.stopped_by()) return verdict + why_unknown(*check.stopped_by());
  if (!check.reason().empty()) return verdict + check.reason();
  return verdict + (AnswerAccess::is_about_return(check) ? of_returning
                                                         : of_finishing)[static_cast<std::size_t>(check.verdict())];
}

}  // namespace gridreach::detail
