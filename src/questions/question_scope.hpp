// The first step of every question.
#pragma once

#include "base/notify.hpp"
#include "map/answer_access.hpp"
#include "map/map_defaults.hpp"
#include "map/review.hpp"

namespace gridreach::detail {

/// Validates the answer's map. While this object exists, the question's warnings are stored in the answer.
class QuestionScope {
 public:
  QuestionScope(Answer& answer, Reading reading, const KeyNames& have, const KeyNames& spend = {})
      : log_(AnswerAccess::warnings(answer)) {
    review_map(answer.map(), reading, have, spend);
    warn_of_broken_links(answer.map());
  }

 private:
  WarningLog log_;
};

}  // namespace gridreach::detail
