#include "play/check/still_checker.hpp"

#include <optional>
#include <utility>

#include "play/check/explanations.hpp"
#include "play/check/playback.hpp"
#include "play/check/still_level.hpp"
#include "play/check/stranded.hpp"

namespace gridreach::detail {
namespace {

class StillChecker : public Checker {
 public:
  StillChecker(const Map& map, const Targets& targets, const CheckOptions& options, const SolverMethods& methods)
      : Checker(map, options), level_(map, targets, options, methods) {}

 private:
  bool can_be_won() override { return level_.solver.can_be_won(); }
  bool can_be_lost() override { return level_.solver.can_be_lost(); }
  std::string why_never() override { return why_unwinnable(level_.graph, level_.moves, options().threads); }
  void cut_at_losing_step() override { level_.solver.cut_at_losing_step(); }

  Playback& playback() { return playback_ ? *playback_ : playback_.emplace(level_.graph, level_.board); }

  void add_walkthrough(CheckExplanation& explanation) override {
    const Walk walk = level_.solver.winning_walk();
    CellWalk cells = playback().cells_of(walk);
    explanation.walkthrough = playback().actions_of(walk);
    explanation.path = std::move(cells.path);
    explanation.flips = std::move(cells.flips);
  }

  void add_trap(CheckExplanation& explanation) override {
    const auto [path, flips] = playback().cells_of(level_.solver.losing_walk());
    explanation.reason = why_lost(level_.graph, level_.solver.losing_walk(), path);
    explanation.trap = Trap{path, std::ssize(path) - 1, flips};
  }

  void find_stranded() override { places_.emplace(level_.board, level_.graph, level_.solver).add_all(); }

  std::vector<Stranded> stranded() override {
    if (places_->walks().empty()) places_->add(level_.solver.losing_walk());
    std::vector<Stranded> all;
    for (const Walk& walk : places_->walks()) {
      const auto [path, flips] = playback().cells_of(walk);
      all.push_back({path.back(), path, flips});
    }
    return all;
  }

  void add_what_if(Verdict verdict, CheckExplanation& found) override {
    const Index budget = options().budget;
    if (verdict == Verdict::never)
      add_or_warn("the repairs", "they are left out",
                  [&] { found.repairs = find_repairs(level_.board, level_.graph, budget); });
    if (found.walkthrough) {
      add_or_warn("the needed keys and skips", "they are left out", [&] {
        found.needed_keys = find_needed_keys(level_.board, level_.graph, *found.walkthrough, budget);
      });
    }
    if (found.needed_keys) {
      add_or_warn("the skips", "they are left out",
                  [&] { found.skips = find_skips(level_.board, level_.graph, *found.needed_keys, budget); });
    }
  }

  StillLevel level_;
  std::optional<Playback> playback_;
  std::optional<StrandedPlaces> places_;
};

}  // namespace

std::unique_ptr<Checker> still_checker(const Map& map, const Targets& targets, const CheckOptions& options,
                                       const SolverMethods& methods) {
  return std::make_unique<StillChecker>(map, targets, options, methods);
}

}  // namespace gridreach::detail
