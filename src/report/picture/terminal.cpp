// Draws the picture as text. Every cell has a character that identifies it, so colour is optional.
#include <algorithm>

#include "base/words.hpp"
#include "formats/text/symbols.hpp"
#include "formats/text/text.hpp"
#include "report/picture/picture.hpp"

namespace gridreach::detail {
namespace {

// The nearest of the 216 colours that every colour terminal has.
int terminal_colour(Colour colour) {
  const auto level = [&](int shift) { return std::max(0, (static_cast<int>(colour >> shift & 255) - 35) / 40); };
  return colour == wall_colour ? 238 : 16 + 36 * level(16) + 6 * level(8) + level(0);
}

// By Glyph::Kind, from ice on.
constexpr std::array<std::pair<char, const char*>, 6> moving_symbols{
    {{'"', "ice"}, {'(', "hole"}, {'^', "deadly"}, {'+', "target"}, {'-', "plate"}, {'[', "block"}}};

void add_moving_notes(const std::vector<Glyph>& glyphs, bool has_moved, std::vector<std::string>& notes) {
  for (std::size_t i = 0; i < moving_symbols.size(); ++i) {
    const auto kind = static_cast<Glyph::Kind>(static_cast<std::size_t>(Glyph::Kind::ice) + i);
    if (std::ranges::count(glyphs, kind, &Glyph::kind) == 0) continue;
    notes.push_back(cat(moving_symbols[i].first, ' ', moving_symbols[i].second));
    if (kind == Glyph::Kind::block) notes.back() += cat(has_moved ? " at the end" : "", ", { on a target or plate");
  }
}

std::string symbol_of(const Glyph& glyph) {
  using enum Glyph::Kind;
  const bool letter = glyph.label.size() == 1 && glyph.label[0] >= 'a';
  if (glyph.kind == key) return letter ? glyph.label : "k";
  if (glyph.kind == door) return letter ? cat(static_cast<char>(glyph.label[0] - 'a' + 'A')) : "D";
  if (glyph.kind == switch_) return "/";
  if (glyph.kind >= ice)
    return {moving_symbols[static_cast<std::size_t>(glyph.kind) - static_cast<std::size_t>(ice)].first};
  if (glyph.kind != sides) return {" &@!$"[static_cast<std::size_t>(glyph.kind)]};
  const auto found = std::ranges::find_if(
      sided_symbols, [&](const SidedSymbol& one) { return one.enter == glyph.enter && one.exit == glyph.exit; });
  return std::string(found != sided_symbols.end() ? found->text : "~");
}

std::string digit_of(const Picture& picture, Index sample) {
  const Index value = picture.values.empty() ? -1 : picture.values[sample];
  if (value < (picture.kind == Picture::Values::regions ? 1 : 0)) return ".";
  if (picture.kind == Picture::Values::reached) return "=";
  if (picture.has_continuous_scale()) return cat(std::min<Index>(10 * value / picture.most, 9));
  return cat((picture.numbers.empty() ? value : picture.numbers[value]) % 10);
}

// " shop, cellar", for the end of a line of samples.
std::string maps_that_begin(const Picture& picture, Index line) {
  std::vector<std::string> names;
  for (const MapPart& part : picture.maps) {
    if (part.at.row / picture.step == line) names.push_back(printable(part.name));
  }
  return names.empty() ? "" : ' ' + list(names);
}

}  // namespace

std::string draw_text(const Picture& picture, bool colour) {
  // A cell is two characters: its wall or mark, and the answer's value.
  struct Spot {
    std::string thing, answer;
    Colour colour;
  };
  std::vector<Spot> spots;
  for (Index sample = 0; sample < std::ssize(picture.ground); ++sample) {
    const Surface cell = picture.ground[sample];
    const std::string symbol(1, look_of(cell).symbol);
    spots.push_back({symbol, cell != Surface::open ? symbol : digit_of(picture, sample), picture.colour(sample)});
  }
  const auto spot = [&](Pos at) -> Spot& { return spots[picture.sample_at(at)]; };
  std::vector<std::string> notes;
  if (picture.kind == Picture::Values::reached) {
    notes.push_back("= " + picture.values_are);
  } else if (picture.kind != Picture::Values::none) {
    notes.push_back(picture.has_continuous_scale() ? "0-9 " + picture.scale_words()
                                                   : "0-9 last digit of the " + picture.values_are);
  }
  for (const Surface surface : {Surface::margin, Surface::allowed, Surface::broken, Surface::patch}) {
    if (std::ranges::count(picture.ground, surface) > 0)
      notes.push_back(cat(look_of(surface).symbol, ' ', look_of(surface).name));
  }
  for (const ThinWall& wall : picture.thin_walls) {
    const bool upright = wall.from.row != wall.to.row;
    const Pos at{wall.from.row - (upright ? 0 : 1), wall.from.col};
    if (picture.step > 1 || wall.from == wall.to || at.row < 0 || at.col == picture.cols) continue;
    std::string& mark = spot(at).thing;
    if (mark != "#") mark = mark != " " ? "L" : (upright ? "|" : "_");
  }
  if (!picture.thin_walls.empty() && picture.step == 1) notes.emplace_back("| _ L thin walls to the left and below");
  for (const LinkLine& line : picture.lines) {
    for (const Pos at : line.path) {
      if (picture.ground[picture.sample_at(at)] != Surface::patch)
        spot(at) = {spot(at).thing, line.in_tree ? "O" : "o", tints[line.in_tree ? 5 : 4]};
    }
  }
  if (!picture.lines.empty())
    notes.emplace_back(picture.lines[0].in_tree ? "O link in the tree" : "O link in the tree; o other link");
  const std::vector<Glyph> glyphs = glyphs_at_end(picture);
  for (const Glyph& glyph : glyphs) {
    if (glyph.kind == Glyph::Kind::block && glyph.is_inverse) continue;
    std::string& thing = spot(glyph.at).thing;
    thing = glyph.kind == Glyph::Kind::block && (thing == "+" || thing == "-") ? "{" : symbol_of(glyph);
    if (glyph.colour != ink_colour) spot(glyph.at).colour = glyph.colour;
  }
  for (auto pin = picture.pins.rbegin(); pin != picture.pins.rend(); ++pin) {
    Spot& pinned = spot(pin->at);
    pinned = {pin->label.empty() ? pinned.thing : ">", pin->label.size() == 1 ? pin->label : "*", tints[5]};
  }
  if (!picture.pins.empty()) notes.push_back((picture.pins[0].label.empty() ? "* " : "> ") + picture.pins_are);
  if (!picture.plays.empty()) {
    const Play& play = picture.plays[0];
    for (const Pos at : play.path) spot(at) = {spot(at).thing, "o", play.loses ? tints[3] : tints[4]};
    if (play.loses) spot(play.path.back()).answer = "X";
    notes.push_back("o " + play.name + (play.loses ? ", X the move that loses" : ""));
  }
  if (std::ranges::count(picture.glyphs, Glyph::Kind::switch_, &Glyph::kind) > 0) notes.emplace_back("/ switch");
  add_moving_notes(glyphs, !picture.plays.empty() && !picture.plays[0].block_moves.empty(), notes);
  if (picture.step > 1) notes.push_back(cat("each spot is ", picture.step, " x ", picture.step, " cells"));

  std::string text = "\n";
  for (Index sample = 0; sample < std::ssize(spots); ++sample) {
    const Spot& here = spots[sample];
    if (colour && (sample % picture.width == 0 || here.colour != spots[sample - 1].colour)) {
      const bool dark = (here.colour >> 8 & 255) < 0x90;
      text += cat("\x1B[48;5;", terminal_colour(here.colour), ";38;5;",
                  here.colour == wall_colour ? 240 : (dark ? 231 : 16), 'm');
    }
    text += here.thing + here.answer;
    if ((sample + 1) % picture.width == 0)
      text += cat(colour ? "\x1B[0m" : "", maps_that_begin(picture, sample / picture.width), '\n');
  }
  return text + (notes.empty() ? "" : list(notes, SIZE_MAX, "; ") + '\n');
}

}  // namespace gridreach::detail
