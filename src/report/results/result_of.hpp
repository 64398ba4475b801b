// The base for each question's file in this folder. Each file specialises ResultOf<> for its answer, and instantiates
// result_of() for it.
#pragma once

#include "base/spelling.hpp"
#include "map/answer_access.hpp"
#include "report/picture/samples.hpp"
#include "report/result.hpp"

namespace gridreach::detail {

template <class SomeAnswer>
class ResultOf;

template <class SomeAnswer>
std::shared_ptr<Result> result_of(SomeAnswer answer, const ReportOptions& options) {
  return std::make_shared<ResultOf<SomeAnswer>>(std::move(answer), options);
}

/// A result that holds its answer.
template <class SomeAnswer>
class ResultWithAnswer : public Result {
 public:
  ResultWithAnswer(SomeAnswer answer, const ReportOptions& options) : Result(options), answer_(std::move(answer)) {}

  [[nodiscard]] std::shared_ptr<Result> with(const ReportOptions& options) const override {
    return result_of(found(), options);
  }

 protected:
  /// For a question that can be streamed.
  ResultWithAnswer(MapOutline outline, const ReportOptions& options) : Result(options, std::move(outline)) {}

  [[nodiscard]] const Answer* answer() const override { return answer_ ? &*answer_ : nullptr; }
  /// Throws UsageError if it was streamed.
  [[nodiscard]] const SomeAnswer& found() const {
    if (!answer_) (void)map();
    return *answer_;
  }

 private:
  std::optional<SomeAnswer> answer_;
};

}  // namespace gridreach::detail
