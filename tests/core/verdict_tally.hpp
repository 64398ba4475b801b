// Counts the verdicts of a test. The test proves little unless each verdict occurs often.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <map>

#include "gridreach/check.hpp"

namespace gridreach {

class Tally {
 public:
  void add(Verdict verdict) { ++counts_[verdict]; }
  void expect_enough_of(std::initializer_list<Verdict> verdicts) {
    const int all = counts_[Verdict::always] + counts_[Verdict::softlock] + counts_[Verdict::never];
    for (const Verdict verdict : verdicts) EXPECT_GT(counts_[verdict], all / 40);
  }

 private:
  std::map<Verdict, int> counts_;
};

}  // namespace gridreach
