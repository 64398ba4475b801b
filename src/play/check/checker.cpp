#include "play/check/checker.hpp"

#include "base/notify.hpp"
#include "play/budget.hpp"
#include "play/limit_words.hpp"

namespace gridreach::detail {

Verdict Checker::decide() {
  if (!can_be_won()) return Verdict::never;
  if (options_.winnable) return Verdict::winnable;
  return can_be_lost() ? Verdict::softlock : Verdict::always;
}

void Checker::add_or_warn(const char* what, const char* outcome, const std::function<void()>& work) const {
  const std::optional<Limit> limit = run_until_limit(work);
  if (limit) warn(cat(about_, what_ran_out(*limit), " on ", what, ", so ", outcome, advice_for_limit(*limit)));
}

CheckExplanation Checker::explain(Verdict verdict) {
  CheckExplanation explanation;
  if (verdict == Verdict::never) {
    add_or_warn("the reason", "it is left out", [&] { explanation.reason = why_never(); });
  } else if (!options_.can_return) {
    add_or_warn("the walkthrough", "it is left out", [&] { add_walkthrough(explanation); });
  }
  if (options_.can_return) explanation.stranded.emplace();
  if (verdict == Verdict::softlock) {
    add_or_warn("the search for the first losing move",
                "the trap ends in a lost state, but an earlier move may be the losing one",
                [&] { cut_at_losing_step(); });
    if (options_.can_return)
      add_or_warn("the places of no return", "there may be more than are listed", [&] { find_stranded(); });
    const Deadline none = Deadline::lifted();  // a softlock needs its trap, and that is only one walk
    add_trap(explanation);
    if (options_.can_return) explanation.stranded = stranded();
  }
  if (!options_.can_return && options_.objective.collect != Collect::keys) add_what_if(verdict, explanation);
  return explanation;
}

}  // namespace gridreach::detail
