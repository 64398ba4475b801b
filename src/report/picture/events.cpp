// Describes the events of a play, for the list that the user steps through.
#include <map>
#include <set>

#include "base/words.hpp"
#include "map/origin.hpp"
#include "report/picture/picture.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t most_events = 1000;

// The glyph's description, without the label from the level editor.
std::string short_words(const Glyph& glyph) { return glyph.words.substr(0, glyph.words.find(": ")); }

}  // namespace

std::vector<Event> events_of(const Map& map, const std::vector<Glyph>& glyphs, const Play& play) {
  std::multimap<Pos, const Glyph*> unvisited_glyphs;
  for (const Glyph& glyph : glyphs) unvisited_glyphs.emplace(glyph.at, &glyph);
  std::set<Index> hand_changes;
  for (const KeysInHand& hand : play.hands) hand_changes.insert(hand.from_step);
  std::vector<Event> events{{0, "Start"}};
  auto flip = play.flips.begin();
  const Index last = std::ssize(play.path) - 1;
  for (Index step = 0; step <= last && events.size() < most_events; ++step) {
    const Pos at = play.path[step], before = play.path[std::max<Index>(step - 1, 0)];
    if (std::max(std::abs(at.row - before.row), std::abs(at.col - before.col)) > 1)
      events.push_back({step, "Take the link from " + place_name(map, before)});
    for (auto [mark, end] = unvisited_glyphs.equal_range(at); mark != end; mark = unvisited_glyphs.erase(mark)) {
      const Glyph& glyph = *mark->second;
      if (glyph.kind == Glyph::Kind::door) events.push_back({step, "Go through the " + short_words(glyph)});
      if (glyph.kind == Glyph::Kind::item) events.push_back({step, "Reach an " + short_words(glyph)});
      if (glyph.kind == Glyph::Kind::key && hand_changes.contains(step))
        events.push_back({step, "Pick up " + short_words(glyph)});
    }
    for (; flip != play.flips.end() && flip->step == step; ++flip) events.push_back({step, "Flip the switch"});
    if (hand_changes.contains(step) && events.back().step != step) events.push_back({step, "The inventory changes"});
  }
  events.push_back({last, play.loses ? "This move loses" : "Done"});
  return events;
}

}  // namespace gridreach::detail
