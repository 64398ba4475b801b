#include "play/check/careless_play.hpp"

#include <algorithm>
#include <random>

#include "play/check/player.hpp"

namespace gridreach::detail {
namespace {

class CarelessPlayer {
 public:
  CarelessPlayer(const LevelGraph& level, const Suspect& suspect, int attempt)
      : level_(level),
        rules_(level.rules()),
        suspect_(suspect),
        attempt_(attempt),
        random_(attempt + 1),
        player_(level) {}

  std::optional<Walk> play(Budget& budget) && {
    while (!level_.is_over(player_.state())) {
      const std::optional<Move> move = choose_move();
      if (!move) return is_at_dead_end() ? std::optional(player_.walk()) : std::nullopt;
      if (!player_.is_in_zone(move->to)) budget.spend(0);
      player_.go_to(move->to, move->spends);
    }
    return std::nullopt;
  }

 private:
  // In order of preference, the most preferred first.
  enum class Kind : std::uint8_t { waste, landing, key, drop_within, other_door, other_drop, unwanted_key };
  struct Move {
    Kind kind;
    Place to;
    Spends spends{};
  };

  [[nodiscard]] bool is_suspect(Place place) const { return !suspect_.zone.empty() && suspect_.zone[place]; }
  [[nodiscard]] bool is_unwanted(Index name) const {
    return !suspect_.guesses.empty() && suspect_.guesses[name] == Guess::lacks && !rules_.is_used_up(name);
  }

  void add_fetch(Place place, std::vector<Move>& moves) const {
    const Inventory& held = player_.state().held;
    std::optional<Kind> kind;
    for (const Index pickup : level_.pickups(place)) {
      if (!rules_.has_key_left(held, pickup) || !rules_.is_new(held, pickup)) continue;
      kind = is_unwanted(rules_.marks().pickups[pickup].name) ? Kind::unwanted_key : kind.value_or(Kind::key);
    }
    if (kind) moves.push_back({*kind, place});
  }

  // Until the player is in the suspect zone, any door is useful for wasting keys.
  void add_decisions(Place place, std::vector<Move>& moves) const {
    const bool has_landed = is_suspect(player_.state().place);
    for (Spends& spends : rules_.ways_to_open(player_.state().held, level_.doors(place))) {
      Kind kind = is_suspect(place) ? Kind::drop_within : Kind::other_drop;
      if (!spends.empty()) kind = is_suspect(place) || !has_landed ? Kind::waste : Kind::other_door;
      if (!has_landed && place == suspect_.landing) kind = Kind::landing;
      moves.push_back({kind, place, std::move(spends)});
    }
  }

  std::optional<Move> choose_move() {
    std::vector<Move> moves;
    for (const Place place : player_.places_in_reach()) {
      if (!level_.ends_play(place)) player_.is_in_zone(place) ? add_fetch(place, moves) : add_decisions(place, moves);
    }
    if (moves.empty()) return std::nullopt;
    const bool ignores_preference = attempt_ % 4 == 3 && random_() % 8 == 0;
    const Kind best = std::ranges::min(moves, {}, &Move::kind).kind;
    if (!ignores_preference) std::erase_if(moves, [&](const Move& move) { return move.kind != best; });
    return moves[attempt_ == 0 ? 0 : random_() % moves.size()];
  }

  [[nodiscard]] bool is_at_dead_end() const {
    const Settled settled(level_, player_.state());
    return !settled.can_finish && settled.decisions(level_).empty();
  }

  const LevelGraph& level_;
  const Rules& rules_;
  const Suspect& suspect_;
  int attempt_;
  std::minstd_rand random_;
  Player player_;
};

}  // namespace

std::optional<Walk> play_carelessly(const LevelGraph& level, const Suspect& suspect, int attempt, Budget& budget) {
  return CarelessPlayer(level, suspect, attempt).play(budget);
}

}  // namespace gridreach::detail
