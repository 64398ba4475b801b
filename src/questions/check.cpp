// Decides whether a level can be won, and whether it can be lost. If only the player moves, it searches the graph of
// the regions between locks. Otherwise it searches the moves of play/motion/.
#include "gridreach/check.hpp"

#include <memory>
#include <optional>

#include "base/notify.hpp"
#include "base/spelling.hpp"
#include "map/answer_access.hpp"
#include "map/classes.hpp"
#include "map/hazards.hpp"
#include "map/map_defaults.hpp"
#include "map/marks.hpp"
#include "map/review.hpp"
#include "play/check/checker.hpp"
#include "play/check/cut_links.hpp"
#include "play/check/still_checker.hpp"
#include "play/motion/motion_checker.hpp"
#include "questions/variants.hpp"

namespace gridreach {

using namespace detail;

class detail::CheckBuilder {
 public:
  static Check answer(const Map& map, const CheckOptions& options, const SolverMethods& methods) {
    Check answer(map, options.connectivity, options.have, options.spend);
    refuse_classes(map, "check");
    require_no_wrap(origin_of(map), shape_of(map), options.wrap, "check");
    if (options.winnable && options.can_return)
      throw UsageError(
          cat(option("winnable"), " and ", option("can_return"), " ask different questions; give one of them"));
    const WarningLog log(AnswerAccess::warnings(answer));
    review_map(map, Reading::mask, options.have, options.spend);
    answer.objective_ = options.objective;
    answer.is_about_return_ = options.can_return;
    const Deadline deadline(options.time_limit);
    std::unique_ptr<Checker> checker;
    answer.stopped_by_ = run_until_limit([&] { answer.verdict_ = decide(options, methods, answer, checker); });
    if (checker && !answer.stopped_by_ && options.explain) take(checker->explain(answer.verdict_), answer);
    if (answer.reason_.find(" is broken (") == std::string::npos) warn_of_broken_links(map);
    return answer;
  }

 private:
  // Stores in `checker` the object that can explain the verdict, if one is needed.
  static Verdict decide(const CheckOptions& options, const SolverMethods& methods, Check& answer,
                        std::unique_ptr<Checker>& checker) {
    repeat_progress();
    const bool moves = has_motion(answer.map());
    const KeyRing ring(answer.map(), options.have, options.spend);
    const Targets targets =
        options.can_return ? targets_of_return(options.objective, ring) : targets_of(options.objective, ring);
    answer.start_ = targets.start;
    answer.objective_.collect = targets.collect;
    if (!targets.off_map.empty()) {
      if (options.explain) answer.reason_ = targets.off_map;
      if (options.explain && targets.collect != Collect::keys && !moves) answer.repairs_.emplace();
      return Verdict::never;
    }
    if (moves) return (checker = motion_checker(answer.map(), targets, options, methods))->decide();
    const Map map = with_hazards_closed(answer.map());
    const auto solve = [&](bool frees_goals) {
      checker = still_checker(with_cut_links_closed(map, targets.goals, frees_goals), targets, options, methods);
      return checker->decide();
    };
    const Verdict verdict = solve(false);
    // The level can be won without crossing the goal that has a cut link, so entering that goal too early does not
    // count as a loss. Solve again without that link.
    return verdict == Verdict::softlock && has_cut_link_on_goal(map, targets.goals) ? solve(true) : verdict;
  }

  static void take(CheckExplanation found, Check& answer) {
    answer.reason_ = std::move(found.reason);
    answer.walkthrough_ = std::move(found.walkthrough);
    answer.path_ = std::move(found.path);
    answer.flips_ = std::move(found.flips);
    answer.block_moves_ = std::move(found.block_moves);
    answer.trap_ = std::move(found.trap);
    answer.stranded_ = std::move(found.stranded);
    answer.needed_keys_ = std::move(found.needed_keys);
    answer.skips_ = std::move(found.skips);
    answer.repairs_ = std::move(found.repairs);
  }
};

Check detail::check_with(const Map& map, const CheckOptions& options, const SolverMethods& methods) {
  require_connectivity(options.connectivity);
  return CheckBuilder::answer(map, options, methods);
}

Check check(const Map& map, const CheckOptions& options) { return check_with(map, options, {}); }

}  // namespace gridreach
