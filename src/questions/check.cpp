// Whether a level can be won, and whether it can be lost: searches over the graph of regions between its locks.
#include "gridreach/check.hpp"

#include "map/origin.hpp"
#include "questions/key_flood.hpp"
#include "questions/play/openings.hpp"
#include "questions/play/playback.hpp"

namespace gridreach {

using namespace detail;

class detail::CheckBuilder {
 public:
  CheckBuilder(const Map& map, const CheckOptions& options)
      : map_(map),
        options_(options),
        answer_(map, options.connectivity, options.have, options.spend),
        ring_(map, options.have, options.spend),
        rules_(map, ring_, options.objective, false),
        board_(map, rules_, options.connectivity, options.threads),
        level_(board_.layout(), rules_),
        start_(level_, level_.start()),
        solver_(level_, options.budget) {}

  Check build() && {
    if (!within_budget([&] { decide(); }) || !options_.explain) return std::move(answer_);
    if (win_) {
      const Walk walk = play(level_, *win_, true);
      answer_.walkthrough_ = actions_of(level_, board_, walk);
      answer_.path_ = cells_of(map_, options_.connectivity, board_, walk);
    }
    if (answer_.verdict_ == Verdict::softlock) explain_trap();
    if (answer_.verdict_ == Verdict::never) explain_block();
    if (options_.objective.collect != Collect::keys && !within_budget([&] { win_ ? find_skips() : find_repairs(); })) {
      warn(cat(about(map_), "the budget ran out on the ", win_ ? "needed keys and skips" : "repairs",
               ", so they are left out; raise --budget"));
    }
    return std::move(answer_);
  }

 private:
  template <class Work>
  static bool within_budget(const Work& work) {
    try {
      work();
      return true;
    } catch (const OutOfBudget&) {
      return false;
    }
  }

  void decide() {
    win_ = solver_.find_win(start_);
    const bool only_decisions_lose = level_.is_two_way() && !rules_.has_mixed_door();
    if (win_ && only_decisions_lose) dead_end_ = solver_.find_dead_end(start_);
    if (win_ && !only_decisions_lose) losing_walk_ = solver_.find_losing_walk();
    answer_.verdict_ = dead_end_ || losing_walk_ ? Verdict::softlock : Verdict::always;
    if (!win_) answer_.verdict_ = Verdict::never;
  }

  void explain_trap() {
    if (dead_end_) {
      if (!within_budget([&] { Solver(level_, options_.budget).cut_at_losing_decision(start_, *dead_end_); })) {
        warn(about(map_) +
             "the trap ends in a lost state, but the budget ran out on whether an earlier move had lost already");
      }
      losing_walk_ = play(level_, *dead_end_, false);
    }
    std::vector<Pos> path = cells_of(map_, options_.connectivity, board_, *losing_walk_);
    const Spends& spends = losing_walk_->back().spends;
    answer_.reason_ = spends.empty()
                          ? cat("the step from ", path.end()[-2], " to ", path.back(), " cannot be taken back")
                          : cat("opening ", describe_door(map_, spends[0].door, path.back()), " uses up a key ",
                                in_quotes(ring_.name(spends[0].name)));
    answer_.reason_ += ", and then the level cannot be finished";
    const Index steps = std::ssize(path) - 1;
    answer_.trap_ = Trap{std::move(path), steps};
  }

  void explain_block() {
    const Locks locks(map_, ring_, options_.connectivity, options_.threads);
    const KeyFlood flood(locks, std::array{locks.graph.node_at(rules_.start())});
    const std::vector<std::string> missed = flood.missed(rules_);
    if (missed.empty()) {
      answer_.reason_ = level_.is_two_way()
                            ? "the keys run out, in whatever order they are spent"
                            : "everything can be reached, but not in one play, given the one-way moves and the keys";
      return;
    }
    std::vector<std::string> causes;
    for (const LockedDoor& door : flood.locked_doors())
      causes.push_back(causes.size() < 3 ? why_locked(map_, door) : "");
    answer_.reason_ =
        cat(list(missed, 3),
            " cannot be reached: ", causes.empty() ? "walls or one-way moves are in the way" : list(causes, 3, "; "));
  }

  void find_repairs() {
    answer_.repairs_ = Openings(map_, options_.connectivity, board_, rules_).that_win(rules_, options_.budget);
  }

  void find_skips() {
    // A name that the walkthrough does without is not needed.
    std::map<std::string, std::vector<Pos>> skips;
    for (const Action& action : *answer_.walkthrough_) {
      if (action.kind == Action::Kind::open) skips[action.key];
    }
    std::optional<Openings> openings;
    std::vector<std::string> needed;
    for (auto entry = skips.begin(); entry != skips.end();) {
      const Rules rules = rules_.without(ring_.id(entry->first));
      const Level level(board_.layout(), rules);
      if (Solver(level, options_.budget).find_win(Settled(level, level.start()))) {
        entry = skips.erase(entry);
        continue;
      }
      if (!openings) openings.emplace(map_, options_.connectivity, board_, rules_);
      needed.push_back(entry->first);
      (entry++)->second = openings->that_win(rules, options_.budget);
    }
    answer_.needed_keys_ = std::move(needed);
    answer_.skips_ = std::move(skips);
  }

  const Map& map_;
  const CheckOptions& options_;
  Check answer_;
  KeyRing ring_;
  Rules rules_;
  Board board_;
  Level level_;
  Settled start_;
  Solver solver_;
  std::optional<Plan> win_, dead_end_;
  std::optional<Walk> losing_walk_;
};

Check check(const Map& map, const CheckOptions& options) { return CheckBuilder(map, options).build(); }

}  // namespace gridreach
