// Decides whether a level can be won, and whether it can be lost. It searches the graph of the regions between locks.
#include "gridreach/check.hpp"

#include "map/answer_access.hpp"
#include "map/map_defaults.hpp"
#include "map/origin.hpp"
#include "map/review.hpp"
#include "play/check/cut_links.hpp"
#include "play/check/explanations.hpp"
#include "play/check/playback.hpp"
#include "play/check/stranded.hpp"
#include "play/limit_words.hpp"
#include "questions/variants.hpp"

namespace gridreach {

using namespace detail;

class detail::CheckBuilder {
 public:
  static Check answer(const Map& map, const CheckOptions& options, const SolverMethods& methods) {
    Check answer(map, options.connectivity, options.have, options.spend);
    refuse_classes(map, "check");
    require_no_wrap(origin_of(map), shape_of(map), options.wrap, "check");
    const WarningLog log(AnswerAccess::warnings(answer));
    review_map(map, Reading::mask, options.have, options.spend);
    answer.objective_ = options.objective;
    answer.is_about_return_ = options.can_return;
    const Deadline deadline(options.time_limit);
    std::optional<CheckBuilder> builder;
    answer.stopped_by_ = run_until_limit([&] { answer.verdict_ = decide(options, methods, answer, builder); });
    if (builder && !answer.stopped_by_ && options.explain) builder->explain();
    if (answer.reason_.find(" is broken (") == std::string::npos) warn_of_broken_links(map);
    return answer;
  }

  CheckBuilder(const Map& map, const Targets& targets, const CheckOptions& options, const SolverMethods& methods,
               Check& answer)
      : options_(options),
        answer_(answer),
        moves_(map, Neighbourhood(options.connectivity)),
        ring_(moves_.map(), options.have, options.spend),
        rules_(ring_, targets),
        board_(moves_, rules_, options.threads),
        level_(board_.layout(), board_.start(), rules_),
        solver_(level_, options.budget, methods) {}

 private:
  // Stores in `builder` the object that can explain the verdict, if one is needed.
  static Verdict decide(const CheckOptions& options, const SolverMethods& methods, Check& answer,
                        std::optional<CheckBuilder>& builder) {
    repeat_progress();
    const Map& map = answer.map();
    const KeyRing ring(map, options.have, options.spend);
    const Targets targets =
        options.can_return ? targets_of_return(options.objective, ring) : targets_of(options.objective, ring);
    answer.start_ = targets.start;
    answer.objective_.collect = targets.collect;
    if (!targets.off_map.empty()) {
      if (options.explain) answer.reason_ = targets.off_map;
      if (options.explain && targets.collect != Collect::keys) answer.repairs_.emplace();
      return Verdict::never;
    }
    const auto solve = [&](bool frees_goals) {
      return builder.emplace(with_cut_links_closed(map, targets.goals, frees_goals), targets, options, methods, answer)
          .solve();
    };
    const Verdict verdict = solve(false);
    // The level can be won without crossing the goal that has a cut link, so entering that goal too early does not
    // count as a loss. Solve again without that link.
    return verdict == Verdict::softlock && has_cut_link_on_goal(map, targets.goals) ? solve(true) : verdict;
  }

  Verdict solve() {
    if (!solver_.can_be_won()) return Verdict::never;
    return solver_.can_be_lost() ? Verdict::softlock : Verdict::always;
  }

  // If a limit stops an explanation, this prints a warning. The verdict is still valid.
  template <class Work>
  void add_or_warn(const char* what, const char* outcome, const Work& work) {
    const std::optional<Limit> limit = run_until_limit(work);
    if (limit)
      warn(cat(about(moves_.map()), what_ran_out(*limit), " on ", what, ", so ", outcome, advice_for_limit(*limit)));
  }

  void explain() {
    const bool never = answer_.verdict_ == Verdict::never;
    const bool softlock = answer_.verdict_ == Verdict::softlock;
    if (never)
      add_or_warn("the reason", "it is left out",
                  [&] { answer_.reason_ = why_unwinnable(level_, moves_, options_.threads); });
    if (!never && !options_.can_return) add_or_warn("the walkthrough", "it is left out", [&] { add_walkthrough(); });
    if (softlock) add_trap();
    if (options_.can_return) return add_stranded();
    if (options_.objective.collect == Collect::keys) return;
    if (never) add_or_warn("the repairs", "they are left out", [&] { add_repairs(); });
    if (answer_.walkthrough_) add_or_warn("the needed keys and skips", "they are left out", [&] { add_needed_keys(); });
    if (answer_.needed_keys_) add_or_warn("the skips", "they are left out", [&] { add_skips(); });
  }

  Playback& playback() { return playback_ ? *playback_ : playback_.emplace(level_, board_); }

  void add_walkthrough() {
    const Walk walk = solver_.winning_walk();
    CellWalk cells = playback().cells_of(walk);
    answer_.walkthrough_ = playback().actions_of(walk);
    answer_.path_ = std::move(cells.path);
    answer_.flips_ = std::move(cells.flips);
  }

  void add_trap() {
    add_or_warn("the search for the first losing move",
                "the trap ends in a lost state, but an earlier move may be the losing one",
                [&] { solver_.cut_at_losing_step(); });
    const Deadline none = Deadline::lifted();  // a softlock needs its trap, and that is only one walk
    const auto [path, flips] = playback().cells_of(solver_.losing_walk());
    answer_.reason_ = why_lost(level_, solver_.losing_walk(), path);
    answer_.trap_ = Trap{path, std::ssize(path) - 1, flips};
  }

  void add_stranded() {
    answer_.stranded_.emplace();
    if (answer_.verdict_ != Verdict::softlock) return;
    StrandedPlaces places(board_, level_, solver_);
    add_or_warn("the places of no return", "there may be more than are listed", [&] { places.add_all(); });
    const Deadline none = Deadline::lifted();
    if (places.walks().empty()) places.add(solver_.losing_walk());
    for (const Walk& walk : places.walks()) {
      const auto [path, flips] = playback().cells_of(walk);
      answer_.stranded_->push_back({path.back(), path, flips});
    }
  }

  void add_repairs() { answer_.repairs_ = find_repairs(board_, level_, options_.budget); }

  void add_needed_keys() {
    answer_.needed_keys_ = find_needed_keys(board_, level_, *answer_.walkthrough_, options_.budget);
  }
  void add_skips() { answer_.skips_ = find_skips(board_, level_, *answer_.needed_keys_, options_.budget); }

  const CheckOptions& options_;
  Check& answer_;
  PlayMoves moves_;
  KeyRing ring_;
  Rules rules_;
  Board board_;
  LevelGraph level_;
  Solver solver_;
  std::optional<Playback> playback_;
};

Check detail::check_with(const Map& map, const CheckOptions& options, const SolverMethods& methods) {
  require_connectivity(options.connectivity);
  return CheckBuilder::answer(map, options, methods);
}

Check check(const Map& map, const CheckOptions& options) { return check_with(map, options, {}); }

}  // namespace gridreach
