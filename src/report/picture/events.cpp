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
  auto moved = play.block_moves.begin();
  const Index last = std::ssize(play.path) - 1;
  for (Index step = 0; step <= last && events.size() < most_events; ++step) {
    const Pos at = play.path[step], before = play.path[std::max<Index>(step - 1, 0)];
    if (std::max(std::abs(at.row - before.row), std::abs(at.col - before.col)) > 1)
      events.push_back({step, "Take the link from " + place_name(map, before)});
    for (; moved != play.block_moves.end() && moved->step == step; ++moved) {
      const bool goes_on = moved + 1 != play.block_moves.end() && moved[1].from == moved->to &&
                           moved[1].step == step + 1 && moved[1].kind != BlockMove::Kind::reset;
      const char* words = std::array{"Push a block to ", "Push a block into the hole at ",
                                     "A block goes back to "}[static_cast<std::size_t>(moved->kind)];
      if (!goes_on) events.push_back({step, words + place_name(map, moved->to)});
    }
    for (auto [mark, end] = unvisited_glyphs.equal_range(at); mark != end; mark = unvisited_glyphs.erase(mark)) {
      const Glyph& glyph = *mark->second;
      if (glyph.kind == Glyph::Kind::door) events.push_back({step, "Go through the " + short_words(glyph)});
      if (glyph.kind == Glyph::Kind::item) events.push_back({step, "Reach an " + short_words(glyph)});
      if (glyph.kind == Glyph::Kind::key && hand_changes.contains(step))
        events.push_back({step, "Pick up " + short_words(glyph)});
    }
    for (; flip != play.flips.end() && flip->step == step; ++flip) events.push_back({step, "Flip the switch"});
    if (hand_changes.contains(step) && map.plates().empty() && events.back().step != step)
      events.push_back({step, "The inventory changes"});
  }
  events.push_back({last, play.loses ? "This move loses" : "Done"});
  return events;
}

std::vector<Glyph> glyphs_at_end(const Picture& picture) {
  std::vector<Glyph> glyphs = picture.glyphs;
  if (picture.plays.empty() || picture.plays[0].block_moves.empty()) return glyphs;
  std::set<Pos> cells;
  for (const Glyph& glyph : glyphs) {
    if (glyph.kind == Glyph::Kind::block) cells.insert(glyph.at);
  }
  for (const BlockMove& move : picture.plays[0].block_moves) {
    cells.erase(move.from);
    if (move.kind != BlockMove::Kind::sink) cells.insert(move.to);
  }
  for (Glyph& glyph : glyphs) {
    if (glyph.kind == Glyph::Kind::block && cells.erase(glyph.at) == 0)
      glyph = {.kind = glyph.kind, .at = glyph.at, .words = "block at the start", .is_inverse = true};
  }
  for (const Pos at : cells) glyphs.push_back({Glyph::Kind::block, at, "", block_colour, "block"});
  return glyphs;
}

}  // namespace gridreach::detail
