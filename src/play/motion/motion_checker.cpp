#include "play/motion/motion_checker.hpp"

#include <utility>

#include "map/hazards.hpp"
#include "play/motion/motion_reasons.hpp"
#include "play/motion/motion_solver.hpp"

namespace gridreach::detail {
namespace {

class MotionChecker : public Checker {
 public:
  MotionChecker(const Map& map, const Targets& targets, const CheckOptions& options, const SolverMethods& methods)
      : Checker(map, options),
        arena_(with_deadly_as_doors(map), Neighbourhood(options.connectivity)),
        ring_(arena_.map(), options.have, options.spend),
        level_(arena_, ring_, targets, options.budget, methods.brief_tries ? MotionLevel::usual_strict_states : 0),
        solver_(level_, methods.brief_tries) {}

 private:
  bool can_be_won() override { return solver_.can_be_won(); }
  bool can_be_lost() override { return solver_.can_be_lost(); }
  std::string why_never() override { return why_unwinnable(level_, solver_.graph()); }
  void cut_at_losing_step() override { solver_.cut_at_losing_step(); }
  void find_stranded() override { solver_.list_stranded(stranded_); }

  void add_walkthrough(CheckExplanation& explanation) override {
    Playthrough play = play_out(level_.game(), solver_.winning_line());
    explanation.walkthrough = std::move(play.actions);
    explanation.path = std::move(play.path);
    explanation.flips = std::move(play.flips);
    explanation.block_moves = std::move(play.block_moves);
  }

  void add_trap(CheckExplanation& explanation) override {
    const Playthrough play = play_out(level_.game(), solver_.losing_line());
    explanation.reason = why_lost(level_.game(), play);
    explanation.trap = Trap{play.path, std::ssize(play.path) - 1, play.flips, play.block_moves};
  }

  std::vector<Stranded> stranded() override {
    if (stranded_.empty()) stranded_.push_back(solver_.losing_line());
    std::vector<Stranded> all;
    for (const MoveList& line : stranded_) {
      const Playthrough play = play_out(level_.game(), line);
      all.push_back({play.path.back(), play.path, play.flips, play.block_moves});
    }
    return all;
  }

  Arena arena_;
  KeyRing ring_;
  MotionLevel level_;
  MotionSolver solver_;
  std::vector<MoveList> stranded_;
};

}  // namespace

std::unique_ptr<Checker> motion_checker(const Map& map, const Targets& targets, const CheckOptions& options,
                                        const SolverMethods& methods) {
  return std::make_unique<MotionChecker>(map, targets, options, methods);
}

}  // namespace gridreach::detail
