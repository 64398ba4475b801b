#include "play/motion/playthrough.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "play/actions.hpp"

namespace gridreach::detail {
namespace {

class Recorder {
 public:
  explicit Recorder(const Game& game) : game_(game), arena_(game.arena()), passed_(game.rules().locks().size()) {
    for (const Block& block : arena_.map().blocks()) labels_[block.at] = block.label;
  }

  void add(Outcome outcome) {
    for (const Note& note : outcome.notes) add(note);
    if (outcome.move.kind == Move::Kind::flip && outcome.move.from != no_spot)
      play.flips.push_back({std::ssize(play.path) - 1, game_.rules().marks().switches[outcome.move.which].cells[0]});
    play.moves += outcome.is_chosen && outcome.steps > 0 ? 1 : 0;
    play.cost += outcome.cost;
    play.last = std::move(outcome);
  }

  Playthrough play;

 private:
  void add(const Note& note) {
    const Pos at = arena_.cell(note.spot);
    const MarksInPlay& marks = game_.rules().marks();
    switch (note.kind) {
      case Note::Kind::arrive:
        return play.path.push_back(at);
      case Note::Kind::pass_door:
      case Note::Kind::spend:
        if (note.kind == Note::Kind::spend || !passed_[note.mark])
          play.actions.push_back({Action::Kind::open, at, marks.ring.name(note.name)});
        passed_[note.mark] = true;
        return;
      case Note::Kind::take:
        if (const Pickup& key = marks.pickups[note.mark]; key.is_key())
          play.actions.push_back({Action::Kind::take, cell_of_mark(key.cells, at), marks.ring.name(key.name)});
        return;
      case Note::Kind::flip:
        return play.actions.push_back(flip_action(marks.ring, marks.switches[note.mark], at));
      case Note::Kind::push:
      case Note::Kind::reset:
        return move_block(note);
    }
  }

  void move_block(const Note& note) {
    using enum BlockMove::Kind;
    const Pos from = arena_.cell(note.spot), to = arena_.cell(note.to.spot());
    const bool is_push = note.kind == Note::Kind::push;
    play.block_moves.push_back({std::ssize(play.path), from, to, is_push ? (note.to.is_sunk() ? sink : push) : reset});
    if (!is_push) {
      labels_[to] = std::ranges::find(arena_.map().blocks(), to, &Block::at)->label;
      return;
    }
    play.last_pushed = labels_[to] = labels_[from];
    play.actions.push_back({Action::Kind::push, from, "", to});
  }

  const Game& game_;
  const Arena& arena_;
  std::vector<bool> passed_;           // by door
  std::map<Pos, std::string> labels_;  // of the block that came to each cell last
};

}  // namespace

std::optional<Outcome> outcome_of(const Game& game, const Situation& situation, const Move& move, Detail detail) {
  std::vector<Outcome> outcomes;
  game.play(situation, move, detail, outcomes);
  if (!game.rules().winning_ends_play()) std::erase_if(outcomes, [](const Outcome& one) { return one.is_finish; });
  auto found = std::ranges::find_if(outcomes, [&](const Outcome& one) { return one.move.choice == move.choice; });
  if (found == outcomes.end())
    found = std::ranges::find_if(outcomes, &Outcome::is_finish);  // before it spends the keys
  return found == outcomes.end() ? std::nullopt : std::optional(std::move(*found));
}

std::vector<Situation> situations_along(const Game& game, Situation from, std::span<const Move> line) {
  std::vector<Situation> situations{std::move(from)};
  for (const Move& move : line) {
    Outcome outcome = outcome_of(game, situations.back(), move).value();
    situations.push_back(std::move(outcome.after));
    if (outcome.is_finish) break;
  }
  return situations;
}

bool is_winning_line(const Game& game, WalkZones& zones, Situation from, std::span<const Move> line) {
  for (const Move& move : line) {
    zones.flood(from);
    std::optional<Outcome> outcome = zones.contains(move.from) ? outcome_of(game, from, move) : std::nullopt;
    if (!outcome || outcome->is_finish) return outcome.has_value();
    from = std::move(outcome->after);
  }
  return false;
}

Playthrough play_out(const Game& game, std::span<const Move> line, Metric metric) {
  WalkZones zones(game, metric == Metric::cost ? Metric::cost : Metric::steps);
  Recorder recorder(game);
  recorder.add(game.start(Detail::notes));
  const auto make = [&](const Move& move) {
    recorder.add(outcome_of(game, recorder.play.last.after, move, Detail::notes).value());
  };
  for (const Move& move : line) {
    if (recorder.play.last.is_finish && game.rules().winning_ends_play()) break;
    zones.flood(recorder.play.last.after);
    std::ranges::for_each(zones.walk_to(move.from), make);
    make(move);
  }
  return std::move(recorder.play);
}

}  // namespace gridreach::detail
