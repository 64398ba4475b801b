// What check needs of the searches for one kind of level, and the order in which it asks for their explanations.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridreach/check.hpp"
#include "map/origin.hpp"

namespace gridreach::detail {

/// The members are those of Check.
struct CheckExplanation {
  std::string reason;
  std::optional<std::vector<Action>> walkthrough;
  std::vector<Pos> path;
  std::vector<Flip> flips;
  std::vector<BlockMove> block_moves;
  std::optional<Trap> trap;
  std::optional<std::vector<Stranded>> stranded;
  std::optional<std::vector<std::string>> needed_keys;
  std::optional<std::map<std::string, std::vector<Pos>>> skips;
  std::optional<std::vector<Pos>> repairs;
};

class Checker {
 public:
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  virtual ~Checker() = default;

  /// Throws OutOfBudget.
  Verdict decide();
  /// If a limit stops an explanation, this gives a warning. The verdict is still valid.
  CheckExplanation explain(Verdict verdict);

 protected:
  /// The options must outlive this.
  Checker(const Map& map, const CheckOptions& options) : options_(options), about_(about(map)) {}

  [[nodiscard]] const CheckOptions& options() const { return options_; }
  void add_or_warn(const char* what, const char* outcome, const std::function<void()>& work) const;

  virtual bool can_be_won() = 0;
  virtual bool can_be_lost() = 0;
  virtual std::string why_never() = 0;
  virtual void add_walkthrough(CheckExplanation& explanation) = 0;
  virtual void cut_at_losing_step() = 0;
  /// Adds the trap and its reason.
  virtual void add_trap(CheckExplanation& explanation) = 0;
  /// It may throw OutOfBudget. stranded() then has at least one place.
  virtual void find_stranded() = 0;
  virtual std::vector<Stranded> stranded() = 0;
  /// Adds the repairs, or the needed keys and skips, where they can be found.
  virtual void add_what_if(Verdict /*verdict*/, CheckExplanation& /*explanation*/) {}

 private:
  const CheckOptions& options_;
  std::string about_;
};

}  // namespace gridreach::detail
